#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <vector>

#include "base/bug.hpp"
#include "compile_support.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/optimise/arithmetic.hpp"
#include "mir/optimise/interval.hpp"
#include "mir/passes.hpp"
#include "mir/verify/balance.hpp"

namespace xo::mir {
namespace {

using Catch::Matchers::ContainsSubstring;
using test::Compiled;

// A function with only the shape of a graph: the successors of each block.
Function graph_of(const std::vector<std::vector<uint32_t>>& edges) {
  Function function;
  for (const std::vector<uint32_t>& targets : edges) {
    Terminator exit = targets.empty() ? Terminator::returning({}) : Terminator::jump(BlockId(targets.back()));
    if (targets.size() == 2) exit = {Exit::Switch, {}, BlockId(targets[1]), {{0, BlockId(targets[0])}}};
    function.blocks.add({.terminator = exit});
  }
  return function;
}

TEST_CASE("neither side of a branch dominates the meeting", "[mir]") {
  const Flow flow(graph_of({{1}, {2, 3}, {4}, {4}, {}}));
  CHECK(flow.dominator(BlockId(4)) == BlockId(1));
  CHECK(flow.dominates(entry_block, BlockId(4)));
  CHECK(flow.dominates(BlockId(2), BlockId(2)));
  CHECK_FALSE(flow.dominates(BlockId(2), BlockId(4)));
  CHECK_FALSE(flow.dominates(BlockId(3), BlockId(4)));
  CHECK(flow.dominated_count(BlockId(1)) == 4);
}

TEST_CASE("loops nest, and an exit is outside its loop", "[mir]") {
  const Function function = graph_of({{1}, {2, 5}, {3, 4}, {2}, {1}, {}});
  const Loops loops(function, Flow(function));
  const BlockId outer(1);
  const BlockId inner(2);
  CHECK(loops.innermost(BlockId(3)) == inner);
  CHECK(loops.innermost(BlockId(4)) == outer);
  CHECK(loops.parent(inner) == outer);
  CHECK(loops.contains(outer, BlockId(3)));
  CHECK_FALSE(loops.contains(inner, BlockId(4)));
  CHECK_FALSE(loops.contains(outer, BlockId(5)));
}

TEST_CASE("folding leaves alone what would fail or make a NaN", "[mir]") {
  CHECK(compute(Primitive::CheckedAdd, INT64_MAX - 1, 1) == INT64_MAX);
  CHECK(compute(Primitive::Add, INT64_MAX, 1) == INT64_MIN);
  CHECK_FALSE(compute(Primitive::CheckedAdd, INT64_MAX, 1));
  CHECK_FALSE(compute(Primitive::CheckedMultiply, INT64_MIN, -1));
  CHECK_FALSE(compute(Primitive::Quotient, INT64_MIN, -1));
  CHECK_FALSE(compute(Primitive::Remainder, 1, 0));
  CHECK_FALSE(compute(Primitive::FloatDivide, 0, 0));
}

TEST_CASE("a self tail call leaves no call, and a mutual one is marked", "[mir]") {
  const Compiled compiled(R"(
    pub fn down(n: Int) -> Int { case n { 0 -> 0  _ -> down(n - 1) } }
    pub fn even(n: Int) -> Bool { n == 0 || odd(n - 1) }
    pub fn odd(n: Int) -> Bool { n != 0 && even(n - 1) })");
  auto is_tail_call = [](const Instruction& each) { return each.is_tail_call; };
  CHECK(compiled.count("main.down", Op::Call) == 0);
  CHECK(compiled.count_if("main.even", is_tail_call) == 1);
  CHECK(compiled.count_if("main.odd", is_tail_call) == 1);
}

TEST_CASE("a Result is a tag and a payload, with no cell", "[mir]") {
  const Compiled compiled(R"(
    fn half(n: Int) { case n % 2 { 0 -> Ok(n / 2)  _ -> Error(n) } }
    pub fn run(n: Int) { half(n) == Ok(1) })");
  CHECK(compiled.count("main.half", Op::Construct) == 0);
  CHECK(compiled.function("main.half").results == TypeList{core::u32_type, core::word_type});
}

TEST_CASE("the slots of a Result's other variant need no release", "[mir]") {
  const Compiled compiled(R"(
    fn half(n: Int) { case n % 2 { 0 -> Ok(n / 2)  _ -> Error([n]) } }
    pub fn run(n: Int) { case half(n) { Ok(half) -> half  Error(_) -> 0 } })");
  CHECK(compiled.count("main.run", Op::Release) == 1);
}

constexpr const char* lists = R"(
  fn length(items, count) { case items { [] -> count  [_, ..rest] -> length(rest, count + 1) } }
  fn double(items) { case items { [] -> []  [x, ..rest] -> [x * 2, ..double(rest)] } }
  pub fn run(n: Int) { length(double([n, n]), 0) })";

TEST_CASE("a function that only looks at a list borrows it, and touches no count", "[mir]") {
  const Compiled compiled(lists);
  CHECK(compiled.function("main.length").borrowed.front());
  for (Op op : {Op::Retain, Op::Release, Op::Dismantle}) CHECK(compiled.count("main.length", op) == 0);
  CHECK(compiled.count("main.run", Op::Release) == 1);
}

TEST_CASE("mapping a list is a loop that reuses each cell", "[mir]") {
  const Compiled compiled(lists);
  CHECK_FALSE(compiled.function("main.double").borrowed.front());
  CHECK(compiled.count("main.double", Op::Call) == 0);
  CHECK(compiled.count_if("main.double", [](const Instruction& each) { return each.builds() && each.reuses; }) == 1);
  CHECK(compiled.count_if("main.double", [](const Instruction& each) { return each.builds() && !each.reuses; }) == 0);
}

TEST_CASE("optimising a fold leaves no closure to call", "[mir]") {
  constexpr const char* text = R"(
    import gleam/list
    pub fn run(n: Int) { list.fold(list.repeat(n, n), 0, fn(sum, x) { sum + x * n }) })";
  auto applications = [&](OptLevel level) {
    const Compiled compiled(text, level);
    size_t total = 0;
    for (const Function& each : compiled.program->functions) total += compiled.count(each.info.name, Op::Apply);
    return total;
  };
  CHECK(applications(OptLevel::O0) > 0);
  CHECK(applications(OptLevel::O2) == 0);
}

TEST_CASE("an overflow check stays when its result is unused", "[mir]") {
  const Compiled compiled("pub fn run(n: Int) { let _ = n + 1  let _ = 2 + 3  0 }", OptLevel::O2);
  CHECK(compiled.count_if("main.run", [](const Instruction& each) { return each.is(Primitive::CheckedAdd); }) == 1);
}

TEST_CASE("only the overflow checks that cannot fail are dropped", "[mir]") {
  const Compiled compiled(R"(
    pub fn guarded(n: Int) { case n > 0 { True -> n - 1  False -> n + 1 } }
    pub fn unguarded(n: Int) { case n > 0 { True -> n + 1  False -> n - 1 } }
    pub fn hash(n: Int) { mix(0, n, 7) }
    fn mix(i, n, hash) { case i < n { True -> mix(i + 1, n, { hash * 31 + i % 9 } % 1_000_003)  False -> hash } }
    pub fn power(n: Int) { grow(0, n, 1) }
    fn grow(i, n, power) { case i < n { True -> grow(i + 1, n, power * 3)  False -> power } })",
                          OptLevel::O2);
  auto checks = [&](const char* name) {
    return compiled.count_if(name, [](const Instruction& each) { return effect_of(each) == core::Effect::Fails; });
  };
  CHECK(checks("main.guarded") == 0);
  CHECK(checks("main.unguarded") == 2);
  CHECK(checks("main.hash") == 0);
  CHECK(checks("main.power") == 1);
}

TEST_CASE("an operation's interval holds every result from its operands' intervals", "[mir]") {
  using enum Primitive;
  const std::vector<int64_t> samples{INT64_MIN, INT64_MIN + 1, -4'000'000'000, -7, -1, 0, 1, 2, 5, 63,
                                     64,        4'000'000'000, INT64_MAX};
  std::vector<Interval> intervals;
  for (auto [lowest, highest] : std::views::cartesian_product(samples, samples)) {
    if (lowest <= highest) intervals.emplace_back(lowest, highest);
  }
  size_t escapes = 0;
  for (Primitive primitive :
       {Add, Subtract, Multiply, CheckedAdd, CheckedSubtract, CheckedMultiply, Quotient, Remainder, UnsignedQuotient,
        UnsignedRemainder, And, Or, Xor, ShiftLeft, ShiftRight, UnsignedShiftRight}) {
    for (Interval left : intervals) {
      for (Interval right : intervals) {
        const Interval claimed = results(primitive, left, right);
        for (int64_t first : {left.lowest, std::midpoint(left.lowest, left.highest), left.highest}) {
          for (int64_t second : {right.lowest, std::clamp<int64_t>(1, right.lowest, right.highest), right.highest}) {
            const int64_t result = compute(primitive, first, second).value_or(claimed.lowest);
            escapes += result < claimed.lowest || result > claimed.highest;
          }
        }
      }
    }
  }
  CHECK(escapes == 0);
}

TEST_CASE("the verifier of MIR rejects a broken function", "[mir]") {
  const Compiled compiled("pub fn run(n: Int) { n * n + n }");
  Program& program = *compiled.program;
  Block& block = compiled.function("main.run").blocks[entry_block];
  REQUIRE(block.instructions.size() == 2);

  SECTION("a use before its definition") {
    std::swap(block.instructions[0], block.instructions[1]);
    CHECK_THROWS_WITH(verify(program), ContainsSubstring("does not dominate"));
  }
  SECTION("a second definition") {
    block.instructions[1].results = block.instructions[0].results;
    CHECK_THROWS_WITH(verify(program), ContainsSubstring("defined twice"));
  }
  SECTION("a result of another type") {
    block.terminator.operands = {program.constants.number(0, core::float_type)};
    CHECK_THROWS_WITH(verify(program), ContainsSubstring("wrong types in a return"));
  }
  SECTION("a primitive on another type") {
    block.instructions[0].operands[1] = program.constants.number(0, core::float_type);
    CHECK_THROWS_WITH(verify(program), ContainsSubstring("wrong types in checked_multiply"));
  }
  SECTION("an instruction of another form") {
    block.instructions[0].op = Op::Advance;
    CHECK_THROWS_WITH(verify(program), ContainsSubstring("advance does not belong"));
  }
  SECTION("a jump to the entry") {
    block.terminator = Terminator::jump(entry_block, block.parameters);
    CHECK_THROWS_WITH(verify(program), ContainsSubstring("the entry has a predecessor"));
  }
}

TEST_CASE("the verifier catches each count that is left out or repeated", "[mir]") {
  constexpr const char* text = R"(
    import gleam/dict
    import gleam/list
    import gleam/string
    type Tree { Leaf  Node(Tree, String, Tree) }
    fn insert(tree, key) {
      case tree {
        Leaf -> Node(Leaf, key, Leaf)
        Node(left, own, right) -> case string.length(key) < string.length(own) {
          True -> Node(insert(left, key), own, right)
          False -> Node(left, own, insert(right, key))
        }
      }
    }
    pub fn run(n: Int) {
      let keys = list.map([1, n], string.repeat("a", _))
      let trees = list.scan(keys, Leaf, insert)
      dict.size(dict.from_list(list.zip(keys, trees))) + list.length(keys)
    })";
  const Compiled compiled(text, OptLevel::O2);
  size_t releases = 0;
  size_t missed = 0;
  const auto is_caught = [&](const Function& function) {
    try {
      verify_balance(*compiled.program, function);
      return false;
    } catch (const Bug&) {
      return true;
    }
  };
  for (Function& function : compiled.program->functions) {
    for (Block& block : function.blocks) {
      const std::vector<Instruction> original = block.instructions;
      for (ptrdiff_t index = 0; index < std::ssize(original) && block.terminator.kind != Exit::Unreachable; ++index) {
        if (original[index].op != Op::Release && original[index].op != Op::Retain) continue;
        releases += original[index].op == Op::Release;
        block.instructions.erase(block.instructions.begin() + index);
        missed += !is_caught(function);
        block.instructions.insert(block.instructions.begin() + index, 2, original[index]);
        missed += !is_caught(function);
        block.instructions = original;
      }
    }
  }
  CHECK(releases > 10);
  CHECK(missed == 0);
}

TEST_CASE("the verifier names a missing release and a double one", "[mir]") {
  const Compiled compiled(lists);
  std::vector<Instruction>& code = std::ranges::find_if(compiled.function("main.run").blocks, [](const Block& block) {
                                     return std::ranges::contains(block.instructions, Op::Release, &Instruction::op);
                                   })->instructions;
  const auto release = std::ranges::find(code, Op::Release, &Instruction::op);
  REQUIRE(release != code.end());

  SECTION("missing") {
    code.erase(release);
    CHECK_THROWS_WITH(verify(*compiled.program), ContainsSubstring("is never released"));
  }
  SECTION("double") {
    code.insert(release, Instruction(*release));
    CHECK_THROWS_WITH(verify(*compiled.program), ContainsSubstring("gives up a reference that it does not hold"));
  }
}

TEST_CASE("lowering calls the heap's routines, and for speed repeats them", "[mir]") {
  const auto calls = [](OptLevel level) {
    const Compiled compiled(lists, level, std::nullopt);
    const FunctionId allocate = compiled.program->hooks[core::Hook::Allocate];
    return compiled.count_if("main.run", [&](const Instruction& each) { return each.callee == allocate; });
  };
  CHECK(calls(OptLevel::O0) == 2);
  CHECK(calls(OptLevel::O2) == 0);
}

}  // namespace
}  // namespace xo::mir

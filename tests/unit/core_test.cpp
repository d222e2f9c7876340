#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>
#include <vector>

#include "base/components.hpp"
#include "check/program.hpp"
#include "check_support.hpp"
#include "compile_support.hpp"
#include "core/builder.hpp"
#include "core/passes.hpp"
#include "driver/requests.hpp"
#include "project/runtime_files.hpp"

namespace xo::core {
namespace {

using Catch::Matchers::ContainsSubstring;
using Texts = std::vector<std::string>;

// Monomorphic Core, with its lambdas still in place.
class Lowered {
 public:
  explicit Lowered(std::string text) {
    const test::OneFile files(std::move(text));
    const driver::Options options{.entry_path = test::OneFile::path};
    auto project = project::load(context, files, driver::load_request(options));
    if (!project) throw std::logic_error("the program did not load");
    check::Checker checker(context, *project);
    checker.check_new_modules();
    test::require_no_errors(context);
    ProgramLowering lowering(context, *project, checker.program, {},
                             driver::module_loader(context, files, options, *project, checker));
    lowering.run();
    monomorphise(context, lowering.program);
    program = std::move(lowering.program);
    verify(program);
  }

  // Of the functions whose names start with this, sorted.
  Texts signatures(std::string_view name) {
    Texts found;
    for (const Function& each : program.functions) {
      if (!each.info.name.starts_with(name)) continue;
      TypeList parameters;
      for (VariableId parameter : each.parameters) parameters.push_back(each.variables[parameter].type);
      found.push_back(program.types.show(program.types.function(parameters, each.result)));
    }
    std::ranges::sort(found);
    return found;
  }

  // How many nodes of the program's own functions pass a test.
  size_t count_if(const auto& test) const {
    size_t total = 0;
    for (const Function& each : program.functions) {
      if (each.is_user_code) total += std::ranges::count_if(each.nodes, test);
    }
    return total;
  }

  size_t count(Op op) const {
    return count_if([&](const Node& node) { return node.op == op; });
  }

  Context context;
  Program program;
};

TEST_CASE("a generic function has one instance for each type that it is used at", "[core]") {
  Lowered lowered(R"(
    fn same(x) { x }
    pub fn unused(x: Float) { same(x) }
    pub fn main() { #(same(1), same(2), same("a"), same(same(3))) })");
  CHECK(lowered.signatures("main.same") == Texts{"fn(Int) -> Int", "fn(String) -> String"});
  CHECK(lowered.signatures("main.unused").empty());
}

TEST_CASE("a type that nothing fixes becomes Nil", "[core]") {
  Lowered lowered("fn size(_items) { 0 }\npub fn main() { size([]) + size([Nil]) }");
  CHECK(lowered.signatures("main.size") == Texts{"fn(List(Nil)) -> Int"});
}

TEST_CASE("equality is generated once for each type, and not for an enumeration", "[core]") {
  Lowered lowered(R"(
    pub type Suit { Hearts Spades }
    pub type Card { Card(Suit, Int) }
    pub fn main() { Card(Hearts, 1) == Card(Spades, 1) || Card(Spades, 2) != Card(Spades, 3) })");
  CHECK(lowered.signatures("equal<Card>") == Texts{"fn(Card, Card) -> Bool"});
  CHECK(lowered.signatures("equal<Suit>").empty());
}

TEST_CASE("a lifted lambda takes just what it captures, and then its own parameters", "[core]") {
  Lowered lowered(R"(
    fn chooser(limit: Int, _other: String) { fn(x: Float) { #(limit, x, limit) } }
    pub fn main() { chooser(1, "a")(2.0) })");
  REQUIRE(lowered.count(Op::Lambda) == 1);
  close(lowered.program);
  verify(lowered.program);
  CHECK(lowered.count(Op::Lambda) == 0);
  CHECK(lowered.signatures("main.chooser/") == Texts{"fn(Int, Float) -> #(Int, Float, Int)"});
}

TEST_CASE("a clause that several paths reach has its body lowered once", "[core]") {
  const Lowered lowered(R"(
    pub fn pick(a: Int, b: Int) { case a, b { 0, 0 -> 1  1, _ | _, 1 -> 777  _, _ -> 2 } })");
  CHECK(lowered.count_if([](const Node& node) { return node.op == Op::Number && node.value == 777; }) == 1);
}

TEST_CASE("a decision tree grows in proportion to its clauses", "[core]") {
  auto leaves = [](int clauses) {
    const std::string rows = test::repeat(clauses, [](int n) { return concat(n, ", _ -> 1\n_, ", n, " -> 2\n"); });
    const Lowered lowered(concat("pub fn pick(a: Int, b: Int) { case a, b {\n", rows, "_, _ -> 0 } }"));
    return lowered.count(Op::Jump);
  };
  CHECK(leaves(400) < 5 * leaves(100));
}

TEST_CASE("the verifier of Core rejects a broken function", "[core]") {
  Lowered lowered("pub fn main() { Nil }");
  Builder builder(lowered.program, lowered.context.symbols);
  auto verify_with = [&](NodeId body) {
    builder.function.result = int_type;
    builder.function.body = body;
    lowered.program.functions[lowered.program.start] = builder.function;
    verify(lowered.program);
  };
  const VariableId number = builder.variable(int_type);
  auto after_binding = [&](NodeId last) { return builder.sequence({builder.let(number, builder.integer(1))}, last); };

  CHECK_NOTHROW(verify_with(after_binding(builder.get(number))));
  CHECK_THROWS_WITH(verify_with(builder.get(number)), ContainsSubstring("read before it is bound"));
  CHECK_THROWS_WITH(verify_with(builder.real(1.0)), ContainsSubstring("expected Int, found Float"));
  CHECK_THROWS_WITH(verify_with(builder.jump(builder.label(), int_type)), ContainsSubstring("leaves its join"));
  CHECK_THROWS_WITH(verify_with(after_binding(builder.assign(number, builder.integer(2)))),
                    ContainsSubstring("immutable"));

  const auto ones_in = [&](NodeId bits) {
    return builder.narrow(builder.primitive(Primitive::CountOnes, word_type, {bits}), int_type);
  };
  CHECK_NOTHROW(verify_with(ones_in(builder.widen(builder.integer(5)))));
  CHECK_THROWS_WITH(verify_with(ones_in(builder.integer(5))), ContainsSubstring("wrong types in count_ones"));
}

TEST_CASE("components come after those that they reach", "[core]") {
  const Graph graph{{1}, {2}, {1, 3}, {}, {4, 0}};
  const std::vector<Component> found = components(graph);
  REQUIRE(found == std::vector<Component>{{3}, {2, 1}, {0}, {4}});
  CHECK((is_cycle(graph, found[1]) && is_cycle(graph, found[3])));
  CHECK((!is_cycle(graph, found[0]) && !is_cycle(graph, found[2])));
}

TEST_CASE("a long cycle is one component", "[core]") {
  constexpr uint32_t length = 300'000;
  Graph ring(length);
  for (uint32_t node = 0; node < length; ++node) ring[node] = {(node + 1) % length};
  CHECK(components(ring).size() == 1);
}

// The modules that a program has once it is monomorphic.
Texts modules_of(std::string text, Target target, const std::function<void(ProgramLowering&)>& ask = {}) {
  Context context;
  const test::OneFile files(std::move(text));
  const driver::Options options{.target = target, .entry_path = test::OneFile::path};
  project::Project project = project::load(context, files, driver::load_request(options)).value_or(project::Project());
  check::Checker checker(context, project);
  checker.check_new_modules();
  ProgramLowering lowering(context, project, checker.program, driver::lower_options(options),
                           driver::module_loader(context, files, options, project, checker));
  lowering.run();
  if (ask) ask(lowering);
  monomorphise(context, lowering.program);
  test::require_no_errors(context);
  Texts names;
  for (const project::Module& module : project.modules) names.emplace_back(context.symbols[module.name]);
  return names;
}

TEST_CASE("a module of the runtime is loaded only when generated code calls it", "[core]") {
  const auto loads = [](const char* body, const char* module, Target target = linear_wasm) {
    return std::ranges::contains(modules_of(concat("import gleam/io\npub fn main() { ", body, " }"), target), module);
  };
  CHECK(loads("io.debug(1)", "xo/internal/dynamic/inspect"));
  CHECK_FALSE(loads("let debug = #(1) debug.0", "xo/internal/dynamic/inspect"));
  CHECK(loads("<<1>> == <<2>>", "xo/internal/bits"));
  CHECK_FALSE(loads("<<1>>", "xo/internal/bits"));
  CHECK(loads("Nil", "xo/internal/heap/pages"));
  CHECK_FALSE(loads("Nil", "xo/internal/heap/pages", wasm_gc));
}

// Nothing would run the statements of a module that is loaded after `start` is made.
TEST_CASE("every hook and stand-in is there, in a module that has nothing to run", "[core]") {
  const auto ask_for_all = [](ProgramLowering& lowering) {
    for (size_t index = 0; index < hook_table.size(); ++index) {
      // That one needs a package, with which tests/components calls it.
      if (const auto hook = static_cast<Hook>(index); hook != Hook::ServePackageTypes)
        CHECK(lowering.function_of(hook));
    }
    for (const project::RuntimeFile& file : project::runtime_files()) {
      if (file.path.starts_with("xo/internal/erlang/") || file.path.starts_with("gleam/"))
        CHECK(lowering.runtime_module(file.path.substr(0, file.path.rfind('.'))));
    }
    CHECK(std::ranges::none_of(lowering.initialisers, [](FunctionId each) { return static_cast<bool>(each); }));
  };
  for (const Target& target : {linear_wasm, native_code}) modules_of("pub fn main() { Nil }", target, ask_for_all);
}

}  // namespace
}  // namespace xo::core

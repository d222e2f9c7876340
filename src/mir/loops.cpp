// Turns self tail calls into jumps. A self call whose result only goes into a constructor becomes one too: the cell
// is built first, with a hole that the next round fills.
//
//   fn copy(xs):                         loop(xs, head, hole, started):
//     []: return []                        []: started ? (fill hole, []; return head) : return []
//     [x, ..rest]:                =>       [x, ..rest]:
//       r = copy(rest)                       cell, next = open Cons(x, _)
//       return Cons(x, r)                    started ? (fill hole, cell; loop(rest, head, next, True))
//                                                    : loop(rest, cell, next, True)
//
// Until the first cell is built, a tail call to another function stays a tail call.
#include <algorithm>
#include <map>
#include <utility>

#include "mir/flow.hpp"
#include "mir/local_passes.hpp"

namespace xo::mir {
namespace {

// A block that ends with a self call and the constructors around its result.
struct Recursion {
  size_t call = 0;
  // The innermost constructor, and the variant and field that take the result. None for a plain tail call.
  std::optional<size_t> cell;
  std::pair<uint32_t, uint32_t> hole;
};

class LoopMaker {
 public:
  LoopMaker(Program& program, FunctionId id) : program_(program), id_(id), function_(program.functions[id]) {}

  bool run() {
    if (!plan()) return false;
    add_header();
    for (BlockId id : function_.blocks.ids()) {
      std::optional<Recursion> recursion = find_recursion(function_.blocks[id]);
      if (recursion && !recursion->cell) {
        repeat(id, recursion->call);
      } else if (recursion && recursion->hole == hole_) {
        repeat_under_cell(id, *recursion);
      } else if (hole_ && function_.blocks[id].terminator.kind == Exit::Return) {
        finish(id);
      }
    }
    tidy(program_, function_);
    return true;
  }

 private:
  // Chooses the hole, and says whether there is a loop to make.
  bool plan() {
    std::map<std::pair<uint32_t, uint32_t>, size_t> hole_counts;
    size_t self_calls = 0;
    size_t tail_calls = 0;
    for (const Block& block : function_.blocks) {
      self_calls +=
          std::ranges::count_if(block.instructions, [&](const Instruction& each) { return is_self_call(each); });
      if (std::optional<Recursion> recursion = find_recursion(block))
        ++(recursion->cell ? hole_counts[recursion->hole] : tail_calls);
    }
    auto commonest = std::ranges::max_element(hole_counts, {}, [](const auto& entry) { return entry.second; });
    // A function that walks a tree recurses anyway, and a hole would only slow it.
    if (commonest != hole_counts.end() &&
        (program_.types.is_list(function_.results[0]) || commonest->second + tail_calls == self_calls)) {
      hole_ = commonest->first;
    }
    return hole_ || tail_calls > 0;
  }

  bool is_self_call(const Instruction& instruction) const {
    return instruction.op == Op::Call && instruction.function() == id_;
  }

  std::optional<Recursion> find_recursion(const Block& block) const {
    if (block.terminator.kind != Exit::Return) return std::nullopt;
    size_t after = block.instructions.size();
    while (after > 0 && is_movable(block.instructions[after - 1])) --after;
    if (after == 0) return std::nullopt;
    const Instruction& call = block.instructions[after - 1];
    if (!is_self_call(call)) return std::nullopt;

    Recursion recursion{after - 1};
    Value built = call.results[0];
    ValueList earlier;
    for (size_t index = after; index < block.instructions.size(); ++index) {
      const Instruction& next = block.instructions[index];
      if (std::ranges::any_of(earlier, [&](Value used) { return next.operands.contains(used); })) return std::nullopt;
      if (!next.operands.contains(built)) continue;
      if (next.op != Op::Construct || std::ranges::count(next.operands, built) > 1) return std::nullopt;
      if (!recursion.cell) {
        if (!is_cell_with_hole(next)) return std::nullopt;
        recursion.cell = index;
        recursion.hole = {next.variant, std::ranges::find(next.operands, built) - next.operands.begin()};
      }
      earlier.push_back(std::exchange(built, next.results[0]));
    }
    return block.terminator.operands[0] == built ? std::optional(recursion) : std::nullopt;
  }

  // Whether an instruction can run before a call as well as after it.
  static bool is_movable(const Instruction& instruction) {
    return instruction.op == Op::Construct || effect_of(instruction) == core::Effect::None;
  }

  // A recursive type is always a cell, and so its field is a single reference.
  bool is_cell_with_hole(const Instruction& construct) const {
    TypeId type = function_.results[0];
    return program_.types.is_recursive(type) && function_.locals[construct.results[0].local()] == type;
  }

  // The old entry becomes the loop's header.
  void add_header() {
    header_ = function_.blocks.add(std::exchange(function_.blocks[entry_block], {}));
    ValueList arguments;
    for (Value parameter : function_.blocks[header_].parameters)
      arguments.push_back(function_.add_local(function_.locals[parameter.local()]));
    function_.blocks[entry_block].parameters = arguments;
    if (hole_) {
      TypeId type = function_.results[0];
      for (TypeId state : {type, program_.types.intern(TypeKind::Hole, {type})}) {
        state_.push_back(function_.add_local(state));
        arguments.push_back(program_.constants.blank(state));
      }
      state_.push_back(function_.add_local(core::bool_type));
      arguments.push_back(program_.constants.number(core::false_variant, core::bool_type));
      function_.blocks[header_].parameters.append(state_);
    }
    function_.blocks[entry_block].terminator = Terminator::jump(header_, std::move(arguments));
  }

  Value head() const { return state_[0]; }
  Instruction fill(Value value) const { return {.op = Op::Fill, .operands = {state_[1], value, head()}}; }

  void branch_on_started(BlockId block, Block first, Block later) {
    Case at_first{core::false_variant, function_.blocks.add(std::move(first))};
    BlockId otherwise = function_.blocks.add(std::move(later));
    function_.blocks[block].terminator = {Exit::Switch, {state_[2]}, otherwise, {at_first}};
  }

  ValueList take_call(BlockId id, size_t index) {
    std::vector<Instruction>& instructions = function_.blocks[id].instructions;
    ValueList arguments = std::move(instructions[index].operands);
    instructions.erase(instructions.begin() + static_cast<ptrdiff_t>(index));
    return arguments;
  }

  void repeat(BlockId id, size_t call) {
    ValueList arguments = take_call(id, call);
    arguments.append(state_);
    function_.blocks[id].terminator = Terminator::jump(header_, std::move(arguments));
  }

  void repeat_under_cell(BlockId id, const Recursion& recursion) {
    Value next_hole = function_.add_local(function_.locals[state_[1].local()]);
    Instruction& cell = function_.blocks[id].instructions[*recursion.cell];
    cell.op = Op::OpenCell;
    cell.target = recursion.hole.second;
    cell.operands[cell.target] = program_.constants.blank(function_.results[0]);
    cell.results.push_back(next_hole);

    ValueList arguments = take_call(id, recursion.call);
    Value built = function_.blocks[id].terminator.operands[0];
    auto go_round = [&](Value new_head) {
      ValueList all = arguments;
      all.append(ValueList{new_head, next_hole, program_.constants.number(core::true_variant, core::bool_type)});
      return Terminator::jump(header_, std::move(all));
    };
    branch_on_started(id, {.terminator = go_round(built)},
                      {.instructions = {fill(built)}, .terminator = go_round(head())});
  }

  void finish(BlockId id) {
    Block& block = function_.blocks[id];
    Block first{.terminator = block.terminator};
    Block later{.terminator = Terminator::returning({head()})};
    Value last = block.terminator.operands[0];
    if (call_in_tail_position(block)) {
      first.instructions.push_back(block.instructions.back());
      later.instructions.push_back(std::move(block.instructions.back()));
      block.instructions.pop_back();
      last = later.instructions[0].results[0] = function_.add_local(function_.results[0]);
    }
    later.instructions.push_back(fill(last));
    branch_on_started(id, std::move(first), std::move(later));
  }

  Program& program_;
  FunctionId id_;
  Function& function_;
  std::optional<std::pair<uint32_t, uint32_t>> hole_;
  BlockId header_;
  // With a hole, the header's last parameters: the first cell, the hole, and whether there is a cell yet.
  ValueList state_;
};

}  // namespace

bool make_loops(Program& program, FunctionId id) {
  return LoopMaker(program, id).run();
}

}  // namespace xo::mir

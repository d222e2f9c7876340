// Tail recursion modulo a constructor: the cell is built before the call, with a hole that the callee fills.
//
//   fn copy(xs):                       fn copy(xs): return worker(xs, _, _, False)
//     []: return []                    fn worker(xs, head, hole, started):
//     [x, ..rest]:             =>        []: started ? (fill hole, []; return head) : return []
//       r = copy(rest)                   [x, ..rest]:
//       return Cons(x, r)                  cell, next = open Cons(x, _)
//                                          started ? (fill hole, cell; return worker(rest, head, next, True))
//                                                  : return worker(rest, cell, next, True)
//
// Functions that reach each other through such calls and through tail calls are a group, and pass the hole among
// them. Until the first cell is built, a tail call out of the group stays a tail call.
#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/components.hpp"
#include "mir/build/build.hpp"
#include "mir/optimise/inline.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

constexpr size_t longest_copied_ending = 8;

// A variant, and its field.
using Hole = std::pair<uint32_t, uint32_t>;

// A block that ends with a call, and perhaps with constructors around its result.
struct LastCall {
  FunctionId callee;
  size_t call = 0;
  // The innermost constructor, and where it takes the result.
  size_t cell = 0;
  std::optional<Hole> hole;
};

// Whether an instruction can run before a call as well as after it.
bool is_movable(const Instruction& instruction) {
  return instruction.op == Op::Construct || instruction.is_marker() || effect_of(instruction) == core::Effect::None;
}

std::optional<LastCall> find_last_call(const Function& function, const Block& block) {
  if (block.terminator.kind != Exit::Return) return std::nullopt;
  size_t after = block.instructions.size();
  while (after > 0 && is_movable(block.instructions[after - 1])) --after;
  if (after == 0 || block.instructions[after - 1].op != Op::Call) return std::nullopt;

  LastCall last{block.instructions[after - 1].callee, after - 1};
  Value built = block.instructions[last.call].results[0];
  auto has_result_type = [&](Value value) { return function.locals[value.local()] == function.results[0]; };
  if (!has_result_type(built)) return std::nullopt;
  ValueList earlier;
  for (size_t index = after; index < block.instructions.size(); ++index) {
    const Instruction& next = block.instructions[index];
    if (next.is_marker()) continue;
    if (std::ranges::any_of(earlier, [&](Value used) { return next.operands.contains(used); })) return std::nullopt;
    if (!next.operands.contains(built)) continue;
    if (next.op != Op::Construct || std::ranges::count(next.operands, built) > 1) return std::nullopt;
    if (!last.hole) {
      if (!has_result_type(next.results[0])) return std::nullopt;
      last.cell = index;
      last.hole = Hole(next.variant, std::ranges::find(next.operands, built) - next.operands.begin());
    }
    earlier.push_back(std::exchange(built, next.results[0]));
  }
  return block.terminator.operands[0] == built ? std::optional(last) : std::nullopt;
}

// In `[x, ..case c { True -> f(a) False -> g(b) }]` the cell is built where the branches meet. Each branch that ends
// with a call gets its own copy of that ending.
void copy_endings(const Program& program, Function& function) {
  bool changed = false;
  for (size_t index = function.blocks.size(); index-- > 0;) {
    Block& block = function.blocks[BlockId(index)];
    if (block.terminator.kind != Exit::Jump) continue;
    bool passes_on =
        block.instructions.empty() || (block.instructions.back().op == Op::Call &&
                                       block.terminator.operands.contains(block.instructions.back().results[0]));
    const Block& next = function.blocks[block.terminator.target];
    if (!passes_on || next.terminator.kind != Exit::Return || next.instructions.size() > longest_copied_ending ||
        !std::ranges::all_of(next.instructions, is_movable)) {
      continue;
    }
    std::map<Value, Value> copies;
    for (size_t at = 0; at < next.parameters.size(); ++at) copies[next.parameters[at]] = block.terminator.operands[at];
    Block ending = next;
    std::erase_if(ending.instructions, std::mem_fn(&Instruction::is_marker));
    for (Instruction& instruction : ending.instructions) {
      Value& result = instruction.results[0];
      result = copies[result] = function.add_local(function.locals[result.local()]);
    }
    for_each_operand(ending, [&](Value& operand) { operand = copies.contains(operand) ? copies[operand] : operand; });
    block.instructions.append_range(ending.instructions);
    block.terminator = std::move(ending.terminator);
    changed = true;
  }
  if (changed) tidy(program, function);
}

// The worker of each function in a group.
using Workers = std::map<FunctionId, FunctionId>;

// Turns a copy of a function into its worker.
class WorkerMaker {
 public:
  WorkerMaker(Program& program, Function& function, const Workers& workers, Hole hole)
      : program_(program),
        function_(function),
        workers_(workers),
        hole_kind_(std::move(hole)),
        type_(function.results[0]),
        head_(function.add_local(type_)),
        hole_(function.add_local(program.types.intern(TypeKind::Hole, {type_}))),
        started_(function.add_local(core::bool_type)) {}

  void run() {
    function_.blocks[entry_block].parameters.append(ValueList{head_, hole_, started_});
    for (BlockId id : function_.blocks.ids()) {
      std::optional<LastCall> last = find_last_call(function_, function_.blocks[id]);
      bool is_in_group = last && workers_.contains(last->callee);
      if (is_in_group && !last->hole) {
        Instruction call = take_call(id, *last);
        call_worker(function_.blocks[id], std::move(call), {head_, hole_, started_});
      } else if (is_in_group && last->hole == hole_kind_) {
        call_under_cell(id, *last);
      } else if (function_.blocks[id].terminator.kind == Exit::Return) {
        finish(id);
      }
    }
    tidy(program_, function_);
  }

 private:
  Instruction fill(Value value) const {
    return {.op = Op::Fill, .variant = hole_kind_.first, .field = hole_kind_.second, .operands = {hole_, value, head_}};
  }

  void branch_on_started(BlockId block, Block first, Block later) {
    Case at_first{core::false_variant, function_.blocks.add(std::move(first))};
    BlockId otherwise = function_.blocks.add(std::move(later));
    function_.blocks[block].terminator = {Exit::Switch, {started_}, otherwise, {at_first}};
  }

  Instruction take_call(BlockId id, const LastCall& last) {
    std::vector<Instruction>& instructions = function_.blocks[id].instructions;
    Instruction call = std::move(instructions[last.call]);
    auto after = instructions.erase(instructions.begin() + static_cast<ptrdiff_t>(last.call));
    // These could name the call's result.
    instructions.erase(std::remove_if(after, instructions.end(), std::mem_fn(&Instruction::is_marker)),
                       instructions.end());
    return call;
  }

  void call_worker(Block& block, Instruction call, const ValueList& state) {
    call.callee = workers_.at(call.callee);
    call.operands.append(state);
    call.results = {function_.add_local(type_)};
    block.terminator = Terminator::returning(call.results);
    block.instructions.push_back(std::move(call));
  }

  void call_under_cell(BlockId id, const LastCall& last) {
    Value next_hole = function_.add_local(function_.locals[hole_.local()]);
    Instruction& cell = function_.blocks[id].instructions[last.cell];
    cell.op = Op::OpenCell;
    cell.field = hole_kind_.second;
    cell.operands[cell.field] = program_.constants.blank(type_);
    cell.results.push_back(next_hole);

    Instruction call = take_call(id, last);
    Value built = function_.blocks[id].terminator.operands[0];
    Value yes = program_.constants.number(core::true_variant, core::bool_type);
    Block first;
    Block later{.instructions = {fill(built)}};
    call_worker(first, call, {built, next_hole, yes});
    call_worker(later, call, {head_, next_hole, yes});
    branch_on_started(id, std::move(first), std::move(later));
  }

  void finish(BlockId id) {
    Block& block = function_.blocks[id];
    Block first{.terminator = block.terminator};
    Block later{.terminator = Terminator::returning({head_})};
    Value last = block.terminator.operands[0];
    if (call_in_tail_position(block)) {
      first.instructions.push_back(block.instructions.back());
      later.instructions.push_back(std::move(block.instructions.back()));
      block.instructions.pop_back();
      last = later.instructions[0].results[0] = function_.add_local(type_);
    }
    later.instructions.push_back(fill(last));
    branch_on_started(id, std::move(first), std::move(later));
  }

  Program& program_;
  Function& function_;
  const Workers& workers_;
  Hole hole_kind_;
  TypeId type_;
  Value head_;
  Value hole_;
  Value started_;
};

// A group has one kind of hole, the commonest, so that a typed target knows which field to fill.
std::optional<Hole> choose_hole(const Program& program, const Workers& group) {
  std::map<Hole, size_t> hole_counts;
  size_t other_calls = 0;
  for (auto [member, worker] : group) {
    for (const Block& block : program.functions[member].blocks) {
      other_calls += std::ranges::count_if(block.instructions, [&](const Instruction& each) {
        return each.op == Op::Call && group.contains(each.callee);
      });
      std::optional<LastCall> last = find_last_call(program.functions[member], block);
      if (!last || !group.contains(last->callee)) continue;
      if (last->hole) {
        ++hole_counts[*last->hole];
      } else {
        --other_calls;
      }
    }
  }
  auto commonest = std::ranges::max_element(hole_counts, {}, [](const auto& entry) { return entry.second; });
  if (commonest == hole_counts.end()) return std::nullopt;
  // A function that walks a tree recurses anyway, and a hole would only slow it.
  bool pays =
      program.types.is_list(program.functions[group.begin()->first].results[0]) || commonest->second == other_calls;
  return pays ? std::optional(commonest->first) : std::nullopt;
}

void become_wrapper(Program& program, Function& function, FunctionId worker) {
  TypeId type = function.results[0];
  Constants& constants = program.constants;
  Instruction call{
      .op = Op::Call, .callee = worker, .results = {function.add_local(type)}, .operands = function.parameters()};
  call.operands.append(ValueList{constants.blank(type), constants.blank(program.types.intern(TypeKind::Hole, {type})),
                                 constants.number(core::false_variant, core::bool_type)});
  function.blocks = Table<BlockId, Block>(1, {function.parameters(), {call}, Terminator::returning(call.results)});
}

void transform_group(Program& program, const Component& members) {
  Workers workers;
  for (uint32_t member : members) workers[FunctionId(member)] = {};
  std::optional<Hole> hole = choose_hole(program, workers);
  if (!hole) return;
  for (auto& [member, worker] : workers) worker = program.functions.add(program.functions[member]);
  for (auto [member, worker] : workers) {
    WorkerMaker(program, program.functions[worker], workers, *hole).run();
    program.functions[worker].info.name += "/worker";
    make_loops(program, worker);
    Function& function = program.functions[member];
    become_wrapper(program, function, worker);
    if (workers.size() > 1) continue;
    // Alone, the worker is just a loop.
    inline_call(program.debug, function, entry_block, 0, program.functions[worker], {});
    tidy(program, function);
  }
}

}  // namespace

void open_holes(Program& program) {
  Graph last_calls(program.functions.size());
  for (FunctionId id : program.functions.ids()) {
    Function& function = program.functions[id];
    // A recursive type is always a cell, and so its field is a single reference.
    if (!function.is_live() || !program.types.is_recursive(function.results[0])) continue;
    if (program.types.is_list(function.results[0])) copy_endings(program, function);
    for (const Block& block : function.blocks) {
      if (std::optional<LastCall> last = find_last_call(function, block))
        last_calls[id.index].push_back(last->callee.index);
    }
  }
  for (const Component& group : components(last_calls)) {
    if (is_cycle(last_calls, group)) transform_group(program, group);
  }
}

}  // namespace xo::mir

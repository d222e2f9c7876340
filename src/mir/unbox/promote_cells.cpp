// Replaces each confined cell by its content. A call that is lent the cell is given that instead, and hands it back if
// it may change it.
//
//   c = slots_new; slots_set c, 0; add(c, 5); x = slots_get c           x = add(0, 5)
//   fn add(c, n): slots_set c, slots_get c + n                    =>    fn add(x, n): return x + n
#include <algorithm>
#include <map>
#include <utility>

#include "mir/analysis/liveness.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unbox/escapes.hpp"
#include "mir/unbox/unbox.hpp"

namespace xo::mir {
namespace {

using Outputs = Table<FunctionId, std::vector<size_t>>;

class Promoter {
 public:
  Promoter(Program& program, Escapes& escapes, const Outputs& outputs, FunctionId id)
      : program_(program), outputs_(outputs), function_(program.functions[id]), confined_(function_.locals.size()) {
    for (LocalId local : function_.locals.ids()) confined_[local] = escapes.is_confined(id, local);
    split_switch_edges(function_);
    for (size_t place : outputs[id]) {
      const Value cell = function_.parameters()[place];
      function_.results.append(slots_of(cell));
      for (Block& block : function_.blocks) {
        if (block.terminator.kind == Exit::Return) block.terminator.operands.push_back(cell);
      }
    }
  }

  void run() {
    const Flow flow(function_);
    const Liveness liveness(function_, flow, confined_);
    Table<BlockId, Contents> at_end(function_.blocks.size());
    for (BlockId id : function_.blocks.ids()) {
      Block& block = function_.blocks[id];
      const BlockList& predecessors = flow.predecessors(id);
      contents_.clear();
      for (LocalId cell : liveness.at_start(id)) {
        if (predecessors.size() == 1) {
          contents_[cell] = at_end[predecessors[0]].at(cell);
        } else {
          block.parameters.push_back(cell);
        }
      }
      for (Value parameter : block.parameters) {
        if (is_confined(parameter)) renew(parameter);
      }
      block.parameters = expand(block.parameters);
      for (Instruction& instruction : std::exchange(block.instructions, {})) {
        if (rewrite(instruction)) block.instructions.push_back(std::move(instruction));
      }
      Terminator& exit = block.terminator;
      if (exit.kind == Exit::Jump && flow.predecessors(exit.target).size() > 1) {
        for (LocalId cell : liveness.at_start(exit.target)) exit.operands.push_back(cell);
      }
      exit.operands = expand(exit.operands);
      at_end[id] = std::move(contents_);
    }
    Renaming renaming(function_);
    for (auto [read, content] : reads_) renaming.replace(read, content);
    renaming.apply(function_);
  }

 private:
  using Contents = std::map<Value, ValueList>;

  bool is_confined(Value value) const {
    return value.is_local() && value.local().index < confined_.size() && confined_[value.local()];
  }

  const TypeList& slots_of(Value cell) {
    return program_.layouts.slots(program_.types[function_.locals[cell.local()]].arguments[0]);
  }

  // Gives the cell new locals for its content.
  const ValueList& renew(Value cell) {
    ValueList& content = contents_[cell] = {};
    for (TypeId slot : slots_of(cell)) content.push_back(function_.add_local(slot));
    return content;
  }

  ValueList expand(const ValueList& values) const {
    ValueList expanded;
    for (Value value : values) expanded.append(is_confined(value) ? contents_.at(value) : ValueList{value});
    return expanded;
  }

  // Tells whether the instruction stays. A new cell is set before anything else happens to it.
  bool rewrite(Instruction& instruction) {
    const ValueList operands = instruction.operands;
    if (instruction.op == Op::Call) {
      instruction.operands = expand(operands);
      for (size_t place : outputs_[instruction.callee]) instruction.results.append(renew(operands[place]));
      return true;
    }
    if (instruction.is(Primitive::SlotsNew)) return !is_confined(instruction.results[0]);
    if (std::ranges::none_of(operands, [&](Value operand) { return is_confined(operand); })) return true;
    if (instruction.is(Primitive::SlotsSet)) contents_[operands[0]] = operands.from(2);
    for (size_t slot = 0; slot < instruction.results.size(); ++slot)
      reads_.emplace_back(instruction.results[slot], contents_.at(operands[0])[slot]);
    return false;
  }

  Program& program_;
  const Outputs& outputs_;
  Function& function_;
  Table<LocalId, bool> confined_;
  // At the current instruction.
  Contents contents_;
  std::vector<std::pair<Value, Value>> reads_;
};

}  // namespace

void promote_cells(Program& program) {
  Escapes escapes(program);
  Outputs outputs(program.functions.size());
  std::vector<FunctionId> users;
  for (FunctionId id : program.functions.ids()) {
    if (!escapes.has_confined(id)) continue;
    users.push_back(id);
    outputs[id] = escapes.outputs(id);
  }
  for (FunctionId id : users) {
    Promoter(program, escapes, outputs, id).run();
    tidy(program, program.functions[id]);
    remove_dead_code(program.functions[id]);
  }
}

}  // namespace xo::mir

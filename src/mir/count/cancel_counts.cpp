// What is read from a mutable place gets a count of its own, though mostly it is let go of at once.
//
//   items = slots_get cell; retain items           items = slots_get cell
//   check the index, or fail                 =>    check the index, or fail
//   x = slots_get items, i; release items          x = slots_get items, i
//
// A path that unwinds from between the two gets a retain of its own.
#include <algorithm>
#include <utility>

#include "mir/analysis/flow.hpp"
#include "mir/count/counting.hpp"

namespace xo::mir {
namespace {

// Whether the block ends the program without looking at any reference.
bool only_fails(Program& program, const Function& function, const Block& block) {
  bool uses_references = false;
  for_each_operand(block, [&](Value operand) {
    uses_references |= operand.is_local() && program.layouts.is_reference(function.locals[operand.local()]);
  });
  return block.terminator.kind == Exit::Unreachable && !uses_references;
}

class Canceller {
 public:
  Canceller(Program& program, Function& function) : program_(program), function_(function) {}

  void run() {
    const Table<BlockId, BlockList> predecessors = find_predecessors(function_);
    Table<BlockId, Retains> at_start(function_.blocks.size());
    for (const BlockId id : function_.blocks.ids()) {
      Block& block = function_.blocks[id];
      Retains retains = std::move(at_start[id]);
      for (Instruction& instruction : block.instructions) pass_over(instruction, retains);
      if (retains.empty()) continue;
      BlockList ways_on;
      for_each_successor(block.terminator, [&](BlockId next) {
        if (function_.blocks[next].is_cold && predecessors[next].size() == 1) {
          for (Unnoticed& retain : retains) retain.ways_out.push_back(next);
        } else if (!only_fails(program_, function_, function_.blocks[next])) {
          ways_on.push_back(next);
        }
      });
      if (ways_on.size() == 1 && predecessors[ways_on[0]].size() == 1) at_start[ways_on[0]] = std::move(retains);
    }
    for (const auto [id, value] : std::exchange(owed_, {})) {
      std::vector<Instruction>& instructions = function_.blocks[id].instructions;
      instructions.insert(instructions.begin(), {.op = Op::Retain, .operands = {value}});
      Retains retains;
      for (Instruction& instruction : instructions) pass_over(instruction, retains);
    }
    for (Block& block : function_.blocks) std::erase_if(block.instructions, is_cancelled);
  }

 private:
  // A retain that nothing can have noticed yet, and the cold blocks that have branched off since.
  struct Unnoticed {
    Instruction* retain;
    BlockList ways_out;
  };
  using Retains = std::vector<Unnoticed>;

  static bool is_cancelled(const Instruction& instruction) {
    return (instruction.op == Op::Retain || instruction.op == Op::Release) && instruction.operands.empty();
  }

  void pass_over(Instruction& instruction, Retains& retains) {
    if (is_cancelled(instruction)) return;
    if (instruction.op == Op::Retain) retains.push_back({&instruction});
    if (!may_free(instruction)) return;
    const auto found = std::ranges::find_if(retains, [&](const Unnoticed& each) {
      return instruction.op == Op::Release && each.retain->operands == instruction.operands;
    });
    if (found == retains.end()) return retains.clear();
    for (const BlockId way_out : found->ways_out) owed_.emplace_back(way_out, instruction.operands[0]);
    found->retain->operands = instruction.operands = {};
  }

  Program& program_;
  Function& function_;
  std::vector<std::pair<BlockId, Value>> owed_;
};

}  // namespace

void cancel_counts(Program& program, Function& function) {
  Canceller(program, function).run();
}

}  // namespace xo::mir

// What is read from a mutable place gets a count of its own, though mostly it is let go of at once.
//
//   items = slots_get cell; retain items           items = slots_get cell
//   check the index, or fail                 =>    check the index, or fail
//   x = slots_get items, i; release items          x = slots_get items, i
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

// A cancelled instruction loses its operand.
void pass_over(Instruction& instruction, std::vector<Instruction*>& retains) {
  if (instruction.op == Op::Retain) retains.push_back(&instruction);
  if (!may_free(instruction)) return;
  auto retain = instruction.op == Op::Release ? std::ranges::find(retains, instruction.operands, &Instruction::operands)
                                              : retains.end();
  if (retain == retains.end()) return retains.clear();
  (*retain)->operands = instruction.operands = {};
}

}  // namespace

void cancel_counts(Program& program, Function& function) {
  const Table<BlockId, BlockList> predecessors = find_predecessors(function);
  // The retains that nothing can have noticed when each block starts.
  Table<BlockId, std::vector<Instruction*>> unnoticed(function.blocks.size());
  for (BlockId id : function.blocks.ids()) {
    Block& block = function.blocks[id];
    std::vector<Instruction*> retains = std::move(unnoticed[id]);
    for (Instruction& instruction : block.instructions) pass_over(instruction, retains);
    BlockList ways_on;
    for_each_successor(block.terminator, [&](BlockId next) {
      if (!retains.empty() && !only_fails(program, function, function.blocks[next])) ways_on.push_back(next);
    });
    if (ways_on.size() == 1 && predecessors[ways_on[0]].size() == 1) unnoticed[ways_on[0]] = std::move(retains);
  }
  for (Block& block : function.blocks) {
    std::erase_if(block.instructions, [](const Instruction& instruction) {
      return (instruction.op == Op::Retain || instruction.op == Op::Release) && instruction.operands.empty();
    });
  }
}

}  // namespace xo::mir

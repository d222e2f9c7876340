#include "mir/unbox/outcomes.hpp"

#include "mir/analysis/flow.hpp"

namespace xo::mir {
namespace {

Table<LocalId, bool> find_results_taken_apart(const Function& function) {
  Table<LocalId, bool> found(function.locals.size());
  const auto keep_whole = [&](const ValueList& values) {
    for (const Value value : values) {
      if (value.is_local()) found[value.local()] = false;
    }
  };
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.op != Op::Field) keep_whole(instruction.operands);
      if (instruction.is_call()) found[instruction.results[0].local()] = true;
    }
    if (block.terminator.kind != Exit::Switch) keep_whole(block.terminator.operands);
  }
  return found;
}

}  // namespace

Table<BlockId, Outcome> find_outcomes(Program& program, const Function& function) {
  Table<BlockId, Outcome> outcomes(function.blocks.size());
  if (!program.target.counts_references() || function.blocks.size() == 1) return outcomes;
  const Table<LocalId, bool> is_taken_apart = find_results_taken_apart(function);
  Table<BlockId, BlockList> predecessors;
  for (const Block& block : function.blocks) {
    const Terminator& exit = block.terminator;
    if (exit.kind != Exit::Switch || !exit.operands[0].is_local() || !is_taken_apart[exit.operands[0].local()])
      continue;
    const TypeId type = function.locals[exit.operands[0].local()];
    if (!program.types.has_variants(type) || program.layouts.is_reference(type)) continue;
    if (predecessors.empty()) predecessors = find_predecessors(function);
    const size_t variants = program.types.variants(type).size();
    for (uint32_t variant = 0; variant < variants; ++variant) {
      const BlockId target = exit.target_for(variant);
      if (predecessors[target].size() == 1 && (target != exit.target || exit.cases.size() + 1 == variants))
        outcomes[target] = {exit.operands[0], variant};
    }
  }
  return outcomes;
}

}  // namespace xo::mir

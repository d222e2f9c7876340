// Marks what effects, branches and results depend on, and removes the rest. A value that only goes round a loop is
// removed too.
#include <algorithm>

#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

bool is_removable(const Instruction& instruction) {
  core::Effect effect = effect_of(instruction);
  return effect == core::Effect::None || (effect == core::Effect::Reads && !instruction.takes_over);
}

Table<LocalId, bool> find_needed(const Function& function) {
  Table<BlockId, BlockList> predecessors = find_predecessors(function);
  Table<LocalId, const Instruction*> definitions = find_definitions(function);
  Table<LocalId, std::pair<BlockId, uint32_t>> parameter_places(function.locals.size());
  Table<LocalId, bool> needed(function.locals.size());
  std::vector<LocalId> pending;
  auto need = [&](Value value) {
    if (!value.is_local() || needed[value.local()]) return;
    needed[value.local()] = true;
    pending.push_back(value.local());
  };

  for (BlockId id : function.blocks.ids()) {
    const Block& block = function.blocks[id];
    for (uint32_t index = 0; index < block.parameters.size(); ++index)
      parameter_places[block.parameters[index].local()] = {id, index};
    for (const Instruction& instruction : block.instructions) {
      if (!is_removable(instruction)) std::ranges::for_each(instruction.operands, need);
    }
    if (block.terminator.kind != Exit::Jump) std::ranges::for_each(block.terminator.operands, need);
  }
  while (!pending.empty()) {
    LocalId local = pending.back();
    pending.pop_back();
    if (definitions[local]) {
      std::ranges::for_each(definitions[local]->operands, need);
    } else {
      auto [block, index] = parameter_places[local];
      for (BlockId from : predecessors[block]) need(function.blocks[from].terminator.operands[index]);
    }
  }
  return needed;
}

// Markers must not stand between a call and its return. Those that are optional must not keep a value or a block
// either, so that `-g` leaves optimised code as it is.
void remove_markers_in_the_way(Block& block, bool is_entry, const auto& is_available) {
  std::vector<Instruction>& instructions = block.instructions;
  auto last = std::ranges::find_last_if_not(instructions, &Instruction::is_marker).begin();
  const bool has_work = last != instructions.end();
  if (has_work && block.terminator.kind != Exit::Switch && last->results == block.terminator.operands &&
      last->is_call()) {
    instructions.erase(last + 1, instructions.end());
  }
  std::erase_if(instructions, [&](const Instruction& marker) {
    return marker.op == Op::NameIfLive &&
           (!(has_work || is_entry) || !std::ranges::all_of(marker.operands, is_available));
  });
}

}  // namespace

bool remove_dead_code(Function& function) {
  Table<LocalId, bool> needed = find_needed(function);
  auto is_needed = [&](Value value) -> bool { return needed[value.local()]; };
  auto is_available = [&](Value value) {
    return !value.is_local() || is_needed(value) || function.parameters().contains(value);
  };
  bool changed = false;
  std::vector<bool> keep;
  auto keep_for = [&](const ValueList& parameters, ValueList& values) {
    keep.clear();
    for (Value parameter : parameters) keep.push_back(is_needed(parameter));
    keep_marked(values, keep);
    changed |= values.size() != keep.size();
  };

  for (Block& block : function.blocks) {
    changed |= 0 < std::erase_if(block.instructions, [&](const Instruction& instruction) {
                 return is_removable(instruction) && !instruction.is_marker() &&
                        std::ranges::none_of(instruction.results, is_needed);
               });
    if (function.scope) remove_markers_in_the_way(block, &block == &function.blocks[entry_block], is_available);
    if (block.terminator.kind == Exit::Jump)
      keep_for(function.blocks[block.terminator.target].parameters, block.terminator.operands);
  }
  for (BlockId id(1); id.index < function.blocks.size(); ++id.index)
    keep_for(function.blocks[id].parameters, function.blocks[id].parameters);
  return changed;
}

}  // namespace xo::mir

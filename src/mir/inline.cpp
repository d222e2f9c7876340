#include "mir/inline.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace xo::mir {

void inline_call(Function& caller, BlockId block, size_t index, const Function& callee, InliningId inlining) {
  std::vector<Instruction>& instructions = caller.blocks[block].instructions;
  auto place = instructions.begin() + static_cast<ptrdiff_t>(index);
  Instruction call = std::move(*place);
  Block rest{call.results, {std::move_iterator(place + 1), std::move_iterator(instructions.end())}};
  instructions.erase(place, instructions.end());
  BlockId after(caller.blocks.size());
  auto moved = [&](BlockId original) { return BlockId(after.index + 1 + original.index); };
  rest.terminator = std::exchange(caller.blocks[block].terminator, Terminator::jump(moved(entry_block), call.operands));
  caller.blocks.add(std::move(rest));

  Table<LocalId, Value> copies(callee.locals.size());
  auto rename = [&](Value& value) {
    if (!value.is_local()) return;
    Value& copy = copies[value.local()];
    if (!copy) copy = caller.add_local(callee.locals[value.local()]);
    value = copy;
  };
  for (Block copy : callee.blocks) {
    std::ranges::for_each(copy.parameters, rename);
    for (Instruction& instruction : copy.instructions) {
      std::ranges::for_each(instruction.results, rename);
      instruction.inlined_by = inlining;
    }
    for_each_operand(copy, rename);
    for_each_successor(copy.terminator, [&](BlockId& next) { next = moved(next); });
    if (copy.terminator.kind == Exit::Return)
      copy.terminator = Terminator::jump(after, std::move(copy.terminator.operands));
    caller.blocks.add(std::move(copy));
  }
}

// The copy starts by building the closures again, and folding does the rest.
Function specialise(Program& program, const Function& general, std::span<const KnownArgument> known) {
  Function copy = general;
  Block& entry = copy.blocks[entry_block];
  entry.parameters = {};
  for (uint32_t index = 0; index < general.parameters().size(); ++index) {
    Value parameter = general.parameters()[index];
    auto argument = std::ranges::find(known, index, &KnownArgument::parameter);
    if (argument == known.end()) {
      entry.parameters.push_back(parameter);
      continue;
    }
    const core::Variant& closure = program.types.variants(argument->closure.type)[argument->closure.variant];
    Instruction rebuild{.op = Op::Construct, .variant = argument->closure.variant, .results = {parameter}};
    for (TypeId capture : closure.fields) rebuild.operands.push_back(copy.add_local(capture));
    entry.parameters.append(rebuild.operands);
    entry.instructions.insert(entry.instructions.begin(), std::move(rebuild));
    append(copy.info.name, '[', closure.name, ']');
  }
  return copy;
}

}  // namespace xo::mir

// A function that walks a borrowed tree in a loop sometimes goes on with a tree that it owns, as an interpreter does
// when it calls a closure. One more parameter holds that reference, so that the walk itself still touches no count.
//
//   jump start(tree)                     jump start(tree, _)
//   start(t): ... jump start(t.left)     start(t, keeper): ... jump start(t.left, keeper)
//             ... jump start(body)   =>                    ... jump start(body, body)
//             ... return r                                 ... keep_alive keeper; return r
#include "mir/count/keepers.hpp"

#include <algorithm>
#include <utility>

#include "mir/analysis/flow.hpp"
#include "mir/count/ownership.hpp"

namespace xo::mir {
namespace {

// For each local, the value that a chain of field reads leads back to.
Table<LocalId, Value> find_wholes(const Function& function) {
  Table<LocalId, Value> wholes;
  for (LocalId local : function.locals.ids()) wholes.add(local);
  for (const Block& block : function.blocks) {
    for (const Instruction& read : block.instructions) {
      if (read.op == Op::Field && read.operands[0].is_local())
        wholes[read.results[0].local()] = wholes[read.operands[0].local()];
    }
  }
  return wholes;
}

void keep_until_return(Function& function, Value keeper) {
  for (Block& block : function.blocks) {
    if (block.terminator.kind != Exit::Return) continue;
    const Instruction* call = call_in_tail_position(block);
    block.instructions.insert(block.instructions.end() - (call && call->is_tail_call ? 1 : 0),
                              {.op = Op::Primitive, .primitive = Primitive::KeepAlive, .operands = {keeper}});
  }
}

}  // namespace

std::vector<Keeper> add_keepers(Program& program, Function& function) {
  const Terminator& start = function.blocks[entry_block].terminator;
  if (start.kind != Exit::Jump) return {};
  const Table<LocalId, bool> borrowed = find_always_borrowed(function);
  const auto is_owned = [&](Value value) { return value.is_local() && !borrowed[value.local()]; };
  const Table<LocalId, Value> wholes = find_wholes(function);
  std::vector<ValueList*> jumps;
  for (Block& block : function.blocks) {
    if (block.terminator.kind == Exit::Jump && block.terminator.target == start.target)
      jumps.push_back(&block.terminator.operands);
  }

  std::vector<Keeper> keepers;
  ValueList& parameters = function.blocks[start.target].parameters;
  for (size_t index = 0, count = parameters.size(); index < count; ++index) {
    const Value kept = parameters[index];
    const TypeId type = function.locals[kept.local()];
    const auto walks_on = [&](const ValueList* given) {
      return (*given)[index].is_local() && wholes[(*given)[index].local()] == kept;
    };
    const Value first = start.operands[index];
    if (!program.layouts.is_reference(type) || !is_owned(kept) || !first.is_local() || is_owned(first) ||
        std::ranges::none_of(jumps, walks_on))
      continue;
    const Value keeper = function.add_local(type);
    parameters.push_back(keeper);
    for (ValueList* given : jumps) {
      const Value fresh = is_owned((*given)[index]) ? (*given)[index] : program.constants.blank(type);
      given->push_back(walks_on(given) ? keeper : fresh);
    }
    keep_until_return(function, keeper);
    keepers.emplace_back(kept.local(), keeper.local());
  }
  return keepers;
}

}  // namespace xo::mir

// Removes what a graph has only because of how it was built.
//
//   b0: jump b1(x)
//   b1(y): r = f(y); jump b2(r)     =>     b0: r = f(x); return r
//   b2(z): return z
//
// Returning in place of a jump to a return keeps tail calls in tail position.
#include <algorithm>
#include <utility>

#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

bool is_empty(const Block& block) {
  return block.parameters.empty() && block.instructions.empty();
}

void shorten_switch(const Program& program, const Function& function, Terminator& terminator) {
  for_each_successor(terminator, [&](BlockId& next) {
    const Block& target = function.blocks[next];
    if (is_empty(target) && target.terminator.kind == Exit::Jump && target.terminator.operands.empty())
      next = target.terminator.target;
  });
  if (Value subject = terminator.operands[0]; subject.is_constant() && !program.constants[subject].data) {
    terminator = Terminator::jump(terminator.target_for(program.constants[subject].value));
    return;
  }
  auto is_impossible = [&](BlockId target) {
    return is_empty(function.blocks[target]) && function.blocks[target].terminator.kind == Exit::Unreachable;
  };
  std::erase_if(terminator.cases, [&](const Case& option) { return is_impossible(option.target); });
  if (is_impossible(terminator.target) && !terminator.cases.empty()) terminator.target = terminator.cases.back().target;
  std::erase_if(terminator.cases, [&](const Case& option) { return option.target == terminator.target; });
  if (terminator.cases.empty()) terminator = Terminator::jump(terminator.target);
}

void shorten_jump(const Program& program, const Function& function, Terminator& terminator) {
  const Block& target = function.blocks[terminator.target];
  if (!target.instructions.empty()) return;
  const Terminator& next = target.terminator;
  if (next.kind == Exit::Return && next.operands == target.parameters) {
    terminator = {.kind = Exit::Return, .operands = terminator.operands, .place = terminator.place};
  } else if (next.kind == Exit::Unreachable) {
    terminator = {};
  } else if (next.kind == Exit::Jump && target.parameters.empty()) {
    // Once nothing more will be folded, a copy of the arguments only takes bytes.
    if (program.form != Form::Memory || next.operands.empty()) terminator = Terminator(next);
  }
}

// Later blocks come first, so that a whole chain is skipped in one pass.
void shorten_edges(const Program& program, Function& function) {
  for (size_t index = function.blocks.size(); index-- > 0;) {
    Terminator& terminator = function.blocks[BlockId(index)].terminator;
    if (terminator.kind == Exit::Switch) shorten_switch(program, function, terminator);
    if (terminator.kind == Exit::Jump) shorten_jump(program, function, terminator);
  }
}

// A parameter that is only ever given one value, besides itself, is that value.
bool remove_trivial_parameters(Function& function, const Table<BlockId, BlockList>& predecessors, Renaming& renaming) {
  bool changed = false;
  std::vector<bool> keep;
  for (BlockId id(1); id.index < function.blocks.size(); ++id.index) {
    ValueList& parameters = function.blocks[id].parameters;
    keep.assign(parameters.size(), false);
    for (size_t index = 0; index < parameters.size(); ++index) {
      Value only;
      for (BlockId from : predecessors[id]) {
        Value given = renaming(function.blocks[from].terminator.operands[index]);
        if (given == parameters[index] || given == only) continue;
        if (std::exchange(only, given)) keep[index] = true;
      }
      if (!keep[index]) renaming.replace(parameters[index], only);
    }
    if (!std::ranges::contains(keep, false)) continue;
    changed = true;
    keep_marked(parameters, keep);
    for (BlockId from : predecessors[id]) keep_marked(function.blocks[from].terminator.operands, keep);
  }
  return changed;
}

bool merge_chains(Function& function, const Table<BlockId, BlockList>& predecessors) {
  bool changed = false;
  for (Block& block : function.blocks) {
    while (block.terminator.kind == Exit::Jump && predecessors[block.terminator.target].size() == 1) {
      Block next = std::exchange(function.blocks[block.terminator.target], {});
      std::ranges::move(next.instructions, std::back_inserter(block.instructions));
      block.terminator = std::move(next.terminator);
      changed = true;
    }
  }
  return changed;
}

}  // namespace

void tidy(const Program& program, Function& function) {
  order_blocks(function);
  for (bool changed = function.blocks.size() > 1; changed;) {
    shorten_edges(program, function);
    order_blocks(function);
    Table<BlockId, BlockList> predecessors = find_predecessors(function);
    Renaming renaming(function);
    changed = false;
    while (remove_trivial_parameters(function, predecessors, renaming)) changed = true;
    if (changed) renaming.apply(function);
    if (merge_chains(function, predecessors)) {
      order_blocks(function);
      changed = true;
    }
  }
}

void clean_up(Program& program, const Symbols& symbols, Function& function) {
  constexpr int most_rounds = 8;
  tidy(program, function);
  for (int round = 0; round < most_rounds; ++round) {
    bool changed = fold(program, symbols, function);
    changed |= remove_dead_code(function);
    if (changed) tidy(program, function);
    if (!thread_jumps(program, function) && !changed) break;
  }
}

}  // namespace xo::mir

#include "mir/analysis/flow.hpp"

#include <algorithm>
#include <utility>

namespace xo::mir {

Table<BlockId, BlockList> find_predecessors(const Function& function) {
  Table<BlockId, BlockList> predecessors(function.blocks.size());
  for (BlockId block : function.blocks.ids()) {
    for_each_successor(function.blocks[block].terminator, [&](BlockId next) { predecessors[next].push_back(block); });
  }
  return predecessors;
}

// In a reducible graph back edges never change a dominator, so one pass finds them all.
Flow::Flow(const Function& function)
    : predecessors_(find_predecessors(function)),
      dominators_(function.blocks.size()),
      ranks_(function.blocks.size()),
      subtree_sizes_(function.blocks.size(), 1),
      order_(function.blocks.size()) {
  size_t count = function.blocks.size();
  // The last block whose search went up past each. Another path that gets there has nothing to add.
  Table<BlockId, BlockId> passed_for(count);
  for (BlockId block(1); block.index < count; ++block.index) {
    BlockId common;
    for (size_t index = predecessors_[block].size(); index-- > 0;) {
      BlockId other = predecessors_[block][index];
      if (other >= block) continue;
      if (!common) common = other;
      while (common != other && passed_for[other] != block) {
        BlockId& later = common > other ? common : other;
        passed_for[later] = block;
        later = dominators_[later];
      }
    }
    dominators_[block] = common;
  }
  for (BlockId block(count - 1); block != entry_block; --block.index)
    subtree_sizes_[dominators_[block]] += subtree_sizes_[block];
  Table<BlockId, uint32_t> next_rank(count, 1);
  order_[0] = entry_block;
  for (BlockId block(1); block.index < count; ++block.index) {
    ranks_[block] = std::exchange(next_rank[dominators_[block]], next_rank[dominators_[block]] + subtree_sizes_[block]);
    next_rank[block] = ranks_[block] + 1;
    order_[ranks_[block]] = block;
  }
}

// Inner loops come first. Each is found by walking back from its back edges, stepping over the loops inside it.
Loops::Loops(const Function& function, const Flow& flow)
    : innermost_(function.blocks.size()), parents_(function.blocks.size()) {
  std::vector<BlockId> pending;
  for (BlockId header(function.blocks.size() - 1); header != entry_block; --header.index) {
    if (!flow.is_loop_header(header)) continue;
    innermost_[header] = header;
    std::ranges::copy_if(flow.predecessors(header), std::back_inserter(pending),
                         [&](BlockId from) { return from > header; });
    while (!pending.empty()) {
      BlockId block = pending.back();
      pending.pop_back();
      if (innermost_[block]) {
        for (block = innermost_[block]; parents_[block];) block = parents_[block];
        if (block == header) continue;
        parents_[block] = header;
      } else {
        innermost_[block] = header;
      }
      pending.append_range(flow.predecessors(block));
    }
  }
}

bool Loops::contains(BlockId header, BlockId block) const {
  BlockId loop = innermost_[block];
  while (loop && loop > header) loop = parents_[loop];
  return loop == header;
}

Table<LocalId, const Instruction*> find_definitions(const Function& function) {
  Table<LocalId, const Instruction*> definitions(function.locals.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      for (Value result : instruction.results) definitions[result.local()] = &instruction;
    }
  }
  return definitions;
}

void order_blocks(Function& function) {
  if (function.blocks.size() == 1) return;
  struct Visit {
    BlockId block;
    // Successors are visited from the last, so that the first comes first in the end.
    size_t remaining;
  };
  Table<BlockId, bool> seen(function.blocks.size());
  std::vector<Visit> path;
  std::vector<BlockId> postorder;
  path.reserve(function.blocks.size());
  postorder.reserve(function.blocks.size());
  auto enter = [&](BlockId block) {
    const Terminator& terminator = function.blocks[block].terminator;
    seen[block] = true;
    path.push_back({block, terminator.cases.size() + (terminator.target ? 1 : 0)});
  };
  for (enter(entry_block); !path.empty();) {
    auto& [block, remaining] = path.back();
    if (remaining == 0) {
      postorder.push_back(block);
      path.pop_back();
      continue;
    }
    const Terminator& terminator = function.blocks[block].terminator;
    BlockId next = --remaining < terminator.cases.size() ? terminator.cases[remaining].target : terminator.target;
    if (!seen[next]) enter(next);
  }

  if (postorder.size() == function.blocks.size() && std::ranges::is_sorted(postorder, std::greater())) return;
  Table<BlockId, BlockId> places(function.blocks.size());
  for (size_t index = 0; index < postorder.size(); ++index)
    places[postorder[index]] = BlockId(postorder.size() - 1 - index);
  Table<BlockId, Block> ordered(postorder.size());
  for (BlockId block : postorder) {
    for_each_successor(function.blocks[block].terminator, [&](BlockId& next) { next = places[next]; });
    ordered[places[block]] = std::move(function.blocks[block]);
  }
  function.blocks = std::move(ordered);
}

void split_switch_edges(Function& function) {
  if (function.blocks.size() == 1) return;
  Table<BlockId, BlockList> predecessors = find_predecessors(function);
  size_t count = function.blocks.size();
  for (BlockId block : function.blocks.ids()) {
    if (function.blocks[block].terminator.kind != Exit::Switch) continue;
    Terminator terminator = std::move(function.blocks[block].terminator);
    for_each_successor(terminator, [&](BlockId& next) {
      if (predecessors[next].size() > 1)
        next = function.blocks.add({.terminator = Terminator::jump(next), .is_cold = function.blocks[next].is_cold});
    });
    function.blocks[block].terminator = std::move(terminator);
  }
  if (function.blocks.size() != count) order_blocks(function);
}

Value Renaming::operator()(Value value) {
  Value last = value;
  while (last.is_local() && replacements_[last.local()]) last = replacements_[last.local()];
  while (value != last) value = std::exchange(replacements_[value.local()], last);
  return last;
}

void Renaming::apply(ValueList& values) {
  for (Value& value : values) value = (*this)(value);
}

void Renaming::apply(Function& function) {
  for (Block& block : function.blocks) for_each_operand(block, [&](Value& operand) { operand = (*this)(operand); });
}

void keep_marked(ValueList& values, const std::vector<bool>& keep) {
  size_t kept = 0;
  for (size_t index = 0; index < values.size(); ++index) {
    if (keep[index]) values[kept++] = values[index];
  }
  values.truncate(kept);
}

}  // namespace xo::mir

// What passes ask about a control-flow graph, and the edits that they share.
#pragma once

#include <vector>

#include "mir/ir.hpp"

namespace xo::mir {

using BlockList = SmallVector<BlockId>;

// A snapshot of a graph whose blocks are in reverse postorder. An edge to a block that is no later is a back edge.
class Flow {
 public:
  explicit Flow(const Function& function);

  // In order, once for each edge.
  const BlockList& predecessors(BlockId block) const { return predecessors_[block]; }
  bool is_loop_header(BlockId block) const {
    return !predecessors_[block].empty() && predecessors_[block].back() >= block;
  }
  BlockId dominator(BlockId block) const { return dominators_[block]; }
  // A block dominates itself.
  bool dominates(BlockId above, BlockId below) const {
    return ranks_[above] <= ranks_[below] && ranks_[below] < ranks_[above] + subtree_sizes_[above];
  }
  uint32_t dominated_count(BlockId block) const { return subtree_sizes_[block]; }
  // The dominator tree in preorder: each block is followed at once by all that it dominates.
  const std::vector<BlockId>& dominator_order() const { return order_; }

 private:
  Table<BlockId, BlockList> predecessors_;
  Table<BlockId, BlockId> dominators_;
  Table<BlockId, uint32_t> ranks_;
  Table<BlockId, uint32_t> subtree_sizes_;
  std::vector<BlockId> order_;
};

// The natural loops, each named by its header.
class Loops {
 public:
  Loops(const Function& function, const Flow& flow);

  // None outside all loops. A header is in its own loop.
  BlockId innermost(BlockId block) const { return innermost_[block]; }
  BlockId parent(BlockId header) const { return parents_[header]; }
  bool contains(BlockId header, BlockId block) const;

 private:
  Table<BlockId, BlockId> innermost_;
  Table<BlockId, BlockId> parents_;
};

Table<BlockId, BlockList> find_predecessors(const Function& function);

// The instruction that defines each local; null for a parameter. Valid until instructions are added or moved.
Table<LocalId, const Instruction*> find_definitions(const Function& function);

// Drops the blocks that cannot be reached, and puts the rest in reverse postorder.
void order_blocks(Function& function);

// Gives each edge of a Switch a target that nothing else leads to.
void split_switch_edges(Function& function);

// Locals that are to be replaced by other values.
class Renaming {
 public:
  explicit Renaming(const Function& function) : replacements_(function.locals.size()) {}

  void replace(Value local, Value replacement) { replacements_[local.local()] = replacement; }
  Value operator()(Value value);
  void apply(ValueList& values);
  void apply(Function& function);

 private:
  Table<LocalId, Value> replacements_;
};

// Keeps the items of a list at the places that `keep` marks.
void keep_marked(ValueList& values, const std::vector<bool>& keep);

}  // namespace xo::mir

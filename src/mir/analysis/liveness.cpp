// Walks back from each use to the definition, so the work is in proportion to the result.
#include "mir/analysis/liveness.hpp"

namespace xo::mir {

Liveness::Liveness(const Function& function, const Flow& flow, const Table<LocalId, bool>& tracked)
    : live_(function.blocks.size()) {
  Table<LocalId, BlockId> homes(function.locals.size());
  std::vector<std::pair<LocalId, BlockId>> uses;
  for (BlockId id : function.blocks.ids()) {
    const Block& block = function.blocks[id];
    for (Value parameter : block.parameters) homes[parameter.local()] = id;
    for (const Instruction& instruction : block.instructions) {
      for (Value result : instruction.results) homes[result.local()] = id;
    }
    for_each_operand(block, [&](Value operand) {
      if (operand.is_local() && tracked[operand.local()] && homes[operand.local()] != id)
        uses.emplace_back(operand.local(), id);
    });
  }
  std::ranges::sort(uses);
  std::vector<BlockId> pending;
  for (auto [local, user] : uses) {
    for (pending.push_back(user); !pending.empty();) {
      BlockId block = pending.back();
      pending.pop_back();
      if (block == homes[local] || (!live_[block].empty() && live_[block].back() == local)) continue;
      live_[block].push_back(local);
      pending.append_range(flow.predecessors(block));
    }
  }
}

std::vector<LocalId> Liveness::at_end(const Block& block) const {
  std::vector<LocalId> live;
  for_each_successor(block.terminator, [&](BlockId next) { live.append_range(live_[next]); });
  if (!block.terminator.cases.empty()) {
    std::ranges::sort(live);
    live.erase(std::ranges::unique(live).begin(), live.end());
  }
  return live;
}

}  // namespace xo::mir

#pragma once

#include <algorithm>
#include <vector>

#include "mir/analysis/flow.hpp"

namespace xo::mir {

// Which of some locals are still needed when each block starts. A block's own parameters are not among them.
class Liveness {
 public:
  Liveness(const Function& function, const Flow& flow, const Table<LocalId, bool>& tracked);

  // Sorted.
  const std::vector<LocalId>& at_start(BlockId block) const { return live_[block]; }
  bool is_live_at_start(BlockId block, LocalId local) const { return std::ranges::binary_search(live_[block], local); }
  // Those that some successor needs, sorted.
  std::vector<LocalId> at_end(const Block& block) const;

 private:
  Table<BlockId, std::vector<LocalId>> live_;
};

}  // namespace xo::mir

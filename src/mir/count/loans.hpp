// Which references can rest on another one, and so need no count of their own while that one lives.
#pragma once

#include <span>
#include <vector>

#include "mir/analysis/liveness.hpp"
#include "mir/count/keepers.hpp"

namespace xo::mir {

class Loans {
 public:
  // `counted` marks the references that are not always borrowed.
  Loans(const Function& function, const Flow& flow, const Liveness& liveness, const Table<LocalId, bool>& counted,
        std::span<const Keeper> keepers);

  // A field's lender is its cell. A block parameter has one if a live local is, or lends to, all that it is given.
  LocalId lender(LocalId local) const { return lenders_[local]; }
  const std::vector<LocalId>& borrowers(LocalId local) const { return borrowers_[local]; }

 private:
  bool rests_on(Value value, LocalId lender) const;
  void propose(BlockId id);
  bool confirm();

  const Function& function_;
  const Flow& flow_;
  const Liveness& liveness_;
  const Table<LocalId, bool>& counted_;
  Table<LocalId, LocalId> lenders_;
  Table<LocalId, std::vector<LocalId>> borrowers_;
};

}  // namespace xo::mir

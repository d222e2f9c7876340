// With loans on block parameters, a loop over a list that is still needed afterwards touches no count.
#include "mir/count/loans.hpp"

namespace xo::mir {

Loans::Loans(const Function& function, const Flow& flow, const Liveness& liveness, const Table<LocalId, bool>& counted,
             std::span<const Keeper> keepers)
    : function_(function),
      flow_(flow),
      liveness_(liveness),
      counted_(counted),
      lenders_(function.locals.size()),
      borrowers_(function.locals.size()) {
  for (auto [kept, keeper] : keepers) lenders_[kept] = keeper;
  for (BlockId id : function.blocks.ids()) {
    propose(id);
    for (const Instruction& instruction : function.blocks[id].instructions) {
      if (instruction.op == Op::Field && counted[instruction.results[0].local()]) {
        lenders_[instruction.results[0].local()] = instruction.operands[0].local();
      }
    }
  }
  while (!confirm()) {
  }
  for (LocalId local : lenders_.ids()) {
    if (lenders_[local]) borrowers_[lenders_[local]].push_back(local);
  }
}

bool Loans::rests_on(Value value, LocalId lender) const {
  if (!value.is_local() || !counted_[value.local()]) return true;
  LocalId local = value.local();
  while (local && local != lender) local = lenders_[local];
  return local == lender;
}

// Guesses from the first counted argument on a forward edge.
void Loans::propose(BlockId id) {
  const ValueList& parameters = function_.blocks[id].parameters;
  for (size_t index = 0; index < parameters.size(); ++index) {
    for (BlockId from : flow_.predecessors(id)) {
      Value given = function_.blocks[from].terminator.operands[index];
      if (from >= id || !given.is_local() || !counted_[given.local()]) continue;
      LocalId lender = given.local();
      while (lender && !liveness_.is_live_at_start(id, lender)) lender = lenders_[lender];
      lenders_[parameters[index].local()] = lender;
      break;
    }
  }
}

// Withdraws each guess that some argument breaks. Others may have depended on it, so all are checked again.
bool Loans::confirm() {
  bool holds = true;
  for (const Block& block : function_.blocks) {
    if (block.terminator.kind != Exit::Jump) continue;
    const ValueList& parameters = function_.blocks[block.terminator.target].parameters;
    for (size_t index = 0; index < parameters.size(); ++index) {
      LocalId& lender = lenders_[parameters[index].local()];
      // What a keeper is given is what the value rests on, by construction.
      if (!lender || parameters.contains(lender) || rests_on(block.terminator.operands[index], lender)) continue;
      lender = {};
      holds = false;
    }
  }
  return holds;
}

}  // namespace xo::mir

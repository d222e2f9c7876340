// Follows how many references each local holds. None may give up one that it lacks, paths that meet must agree, and a
// return must leave none. It knows only what the instructions declare, and nothing of how the counts were placed.
#include "mir/verify/balance.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/bug.hpp"
#include "base/text.hpp"

namespace xo::mir {
namespace {

class Bookkeeper {
 public:
  Bookkeeper(Program& program, const Function& function)
      : program_(program), function_(function), at_start_(function.blocks.size()) {}

  void run() {
    at_start_[entry_block].emplace();
    for (const BlockId id : function_.blocks.ids()) {
      here_ = id;
      const Block& block = function_.blocks[id];
      held_ = at_start_[id].value_or(Holdings());
      for (size_t index = 0; index < block.parameters.size(); ++index) {
        if (is_owning(id, index)) gain(block.parameters[index]);
      }
      const Instruction* previous = nullptr;
      for (const Instruction& instruction : block.instructions) {
        check_overwrite(instruction, std::exchange(previous, &instruction));
        follow(instruction);
      }
      follow(block.terminator);
    }
  }

 private:
  // Without the locals that hold nothing.
  using Holdings = std::map<LocalId, uint32_t>;

  [[noreturn]] void fail(LocalId local, std::string_view fault) const {
    bug(concat("invalid MIR in ", function_.info.name, ", block ", here_.index, ": %", local.index, ' ', fault));
  }

  bool is_counted(Value value) const {
    const TypeId type = program_.type_of(function_, value);
    return program_.layouts.is_reference(type) || program_.types[type].kind == TypeKind::Token;
  }

  bool is_owning(BlockId block, size_t parameter) const {
    if (block == entry_block) return !function_.borrowed[parameter];
    return !std::ranges::binary_search(function_.lent_parameters,
                                       function_.blocks[block].parameters[parameter].local());
  }

  void gain(Value value) {
    if (value.is_local() && is_counted(value)) ++held_[value.local()];
  }

  void lose(Value value) {
    if (!value.is_local() || !is_counted(value)) return;
    const auto entry = held_.find(value.local());
    if (entry == held_.end()) fail(value.local(), "gives up a reference that it does not hold");
    if (--entry->second == 0) held_.erase(entry);
  }

  void check_overwrite(const Instruction& store, const Instruction* previous) const {
    // What is taken from a place and not wanted may be released before the place is made blank.
    if (store.fills_blank || store.op == Op::Release) return;
    const size_t first = store.is(Primitive::SlotsSet) ? 2 : 0;
    const bool overwrites =
        (first > 0 || store.op == Op::SetGlobal) &&
        std::ranges::any_of(store.operands.from(first), [&](Value each) { return is_counted(each); });
    if (overwrites != (previous != nullptr && previous->takes_over))
      bug(concat("invalid MIR in ", function_.info.name, ", block ", here_.index, ": a store loses what it replaces"));
  }

  void follow(const Instruction& instruction) {
    if (instruction.op == Op::Retain) gain(instruction.operands[0]);
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
      if (consumes(program_, instruction, index)) lose(instruction.operands[index]);
      if (instruction.op == Op::Dismantle && index > 0) gain(instruction.operands[index]);
    }
    if (what_it_gives(instruction) != Gives::Owned) return;
    for (const Value result : instruction.results) gain(result);
  }

  // A path that ends the program need not clean up.
  void follow(const Terminator& exit) {
    for (size_t index = 0; index < exit.operands.size(); ++index) {
      if (exit.kind == Exit::Return || (exit.kind == Exit::Jump && is_owning(exit.target, index)))
        lose(exit.operands[index]);
    }
    if (exit.kind == Exit::Return && !held_.empty()) fail(held_.begin()->first, "is never released");
    for_each_successor(exit, [&](BlockId next) { arrive(at_start_[next]); });
  }

  void arrive(std::optional<Holdings>& known) const {
    if (!known) known = held_;
    const auto [own, other] = std::ranges::mismatch(held_, *known);
    if (own == held_.end() && other == known->end()) return;
    const bool is_own = other == known->end() || (own != held_.end() && own->first < other->first);
    fail(is_own ? own->first : other->first, "has a count that depends on the path");
  }

  Program& program_;
  const Function& function_;
  // Without the block's parameters.
  Table<BlockId, std::optional<Holdings>> at_start_;
  Holdings held_;
  BlockId here_;
};

}  // namespace

void verify_balance(Program& program, const Function& function) {
  Bookkeeper(program, function).run();
}

}  // namespace xo::mir

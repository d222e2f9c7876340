// Inserts precise reference counts, in the manner of Perceus: a reference is released right after its last use, and a
// last use that keeps the value takes the reference over.
//
//   x = xs.Cons.0; rest = xs.Cons.1          x = xs.Cons.0; rest = xs.Cons.1
//   f(x); g(rest)                      =>    dismantle xs keeping x, rest
//                                            f(x); g(rest)
//
// The invariant: a live local holds a reference of its own exactly when none of its lenders (loans.hpp) is live. That
// depends only on what is live, so paths agree where they meet. It also leaves a field uncounted for as long as can
// be, and then the counts of a dying cell and of its surviving fields change in one step.
#include <algorithm>
#include <utility>

#include "mir/count/counting.hpp"
#include "mir/count/loans.hpp"
#include "mir/count/ownership.hpp"

namespace xo::mir {
namespace {

Table<LocalId, bool> find_counted(Program& program, const Function& function) {
  Table<LocalId, bool> counted = find_always_borrowed(function);
  for (LocalId local : function.locals.ids())
    counted[local] = !counted[local] && program.layouts.is_reference(function.locals[local]);
  return counted;
}

class Counter {
 public:
  Counter(Program& program, Function& function, std::span<const Keeper> keepers)
      : program_(program),
        function_(function),
        flow_(function),
        counted_(find_counted(program, function)),
        liveness_(function, flow_, counted_),
        loans_(function, flow_, liveness_, counted_, keepers),
        live_(function.locals.size()),
        is_listed_(function.locals.size()),
        remaining_uses_(function.locals.size()),
        fields_(function.locals.size()),
        reads_(function.locals.size()) {}

  void run() {
    for (BlockId id : function_.blocks.ids()) {
      for (const Instruction& instruction : function_.blocks[id].instructions) {
        if (instruction.op != Op::Field || !is_counted(instruction.operands[0])) continue;
        fields_[instruction.results[0].local()] = Field{instruction.variant, instruction.field};
        reads_[instruction.operands[0].local()].emplace_back(id, instruction.variant);
      }
      note_bare_variants(function_.blocks[id].terminator);
      live_at_end_.add(liveness_.at_end(function_.blocks[id]));
    }
    for (BlockId id : function_.blocks.ids()) count_block(id);
    for (BlockId id : function_.blocks.ids_from(1)) {
      for (Value parameter : function_.blocks[id].parameters) {
        if (is_reference(parameter) && !is_owning(parameter)) function_.lent_parameters.push_back(parameter.local());
      }
    }
    std::ranges::sort(function_.lent_parameters);
  }

 private:
  struct Field {
    uint32_t variant;
    uint32_t slot;
  };

  // Wherever a value is known to be one, letting go of it takes no code.
  void note_bare_variants(const Terminator& exit) {
    if (exit.kind != Exit::Switch || !is_counted(exit.operands[0])) return;
    const LocalId subject = exit.operands[0].local();
    for (const Case& option : exit.cases) {
      if (program_.types.variants(function_.locals[subject])[option.key].fields.empty())
        reads_[subject].emplace_back(option.target, option.key);
    }
  }

  bool is_counted(Value value) const {
    return value.is_local() && value.local().index < counted_.size() && counted_[value.local()];
  }
  bool is_reference(Value value) const {
    return value.is_local() && program_.layouts.is_reference(function_.locals[value.local()]);
  }

  bool is_owning(Value parameter) const { return is_counted(parameter) && !loans_.lender(parameter.local()); }

  bool has_own_reference(LocalId local) const {
    for (LocalId lender = loans_.lender(local); lender; lender = loans_.lender(lender)) {
      if (live_[lender]) return false;
    }
    return true;
  }

  void emit(Op op, Value operand) { output_.push_back({.op = op, .operands = {operand}}); }

  void count_block(BlockId id) {
    here_ = id;
    Block& block = function_.blocks[id];
    // A block that ends the program need not clean up.
    is_failing_ = block.terminator.kind == Exit::Unreachable;
    for (LocalId local : live_at_end_[id]) ++remaining_uses_[local];
    for_each_operand(block, [&](Value operand) {
      if (is_counted(operand)) ++remaining_uses_[operand.local()];
    });

    ValueList arriving = block.parameters;
    if (const Terminator* branch = incoming_switch()) {
      for (LocalId local : live_at_end_[flow_.predecessors(id)[0]]) arriving.push_back(local);
      arriving.push_back(branch->operands[0]);
    } else {
      for (LocalId local : liveness_.at_start(id)) arriving.push_back(local);
    }
    for (Value value : arriving) {
      if (is_counted(value)) live_[value.local()] = true;
    }
    let_die(arriving);

    output_.reserve(output_.size() + block.instructions.size());
    for (Instruction& instruction : block.instructions) count_instruction(std::move(instruction));
    count_terminator(block.terminator);
    block.instructions = std::exchange(output_, {});
    for (LocalId local : live_at_end_[id]) remaining_uses_[local] = 0;
    for (LocalId local : live_at_end_[id]) live_[local] = false;
  }

  const Terminator* incoming_switch() const {
    const BlockList& predecessors = flow_.predecessors(here_);
    const Terminator* exit = predecessors.size() == 1 ? &function_.blocks[predecessors[0]].terminator : nullptr;
    return exit && exit->kind == Exit::Switch ? exit : nullptr;
  }

  void count_instruction(Instruction instruction) {
    hand_over(instruction.operands, [&](size_t index) { return consumes(program_, instruction, index); });
    ValueList replaced = read_replaced(instruction);
    bool is_peek = what_it_gives(instruction) == Gives::Glimpsed;
    ValueList results = instruction.results;
    ValueList touched = instruction.operands;
    output_.push_back(std::move(instruction));
    for (Value old : replaced) {
      if (is_reference(old)) emit(Op::Release, old);
    }
    for (Value result : results) {
      // What is read from a mutable place cannot rest on that place.
      if (!is_counted(result) || (is_peek && remaining_uses_[result.local()] == 0)) continue;
      if (is_peek) emit(Op::Retain, result);
      live_[result.local()] = true;
    }
    touched.append(results);
    let_die(touched);
  }

  // Reads the values that a store is about to overwrite.
  ValueList read_replaced(const Instruction& store) {
    const bool is_slot = store.is(Primitive::SlotsSet);
    if (store.fills_blank || (!is_slot && store.op != Op::SetGlobal)) return {};
    Instruction read{.op = Op::Global, .global = store.global};
    if (is_slot) read = {.op = Op::Primitive, .primitive = Primitive::SlotsGet, .operands = store.operands.first(2)};
    read.takes_over = true;
    for (Value value : store.operands.from(read.operands.size()))
      read.results.push_back(function_.add_local(program_.type_of(function_, value)));
    if (std::ranges::none_of(read.results, [&](Value old) { return is_reference(old); })) return {};
    return output_.emplace_back(std::move(read)).results;
  }

  void count_terminator(const Terminator& terminator) {
    hand_over(terminator.operands, [&](size_t index) {
      if (terminator.kind != Exit::Jump) return terminator.kind == Exit::Return;
      return is_owning(function_.blocks[terminator.target].parameters[index]);
    });
    // Each outcome of a switch deals with the subject itself.
    if (terminator.kind != Exit::Switch) let_die(terminator.operands);
    for (Value operand : terminator.operands) {
      if (is_counted(operand)) live_[operand.local()] = false;
    }
  }

  // Provides a reference for each operand that is consumed: the local's own if it needs it no more, or else a new one.
  void hand_over(const ValueList& operands, const auto& is_consumed) {
    ValueList consumed;
    ValueList lent;
    for (size_t index = 0; index < operands.size(); ++index) {
      if (is_counted(operands[index])) --remaining_uses_[operands[index].local()];
      if (is_reference(operands[index])) (is_consumed(index) ? consumed : lent).push_back(operands[index]);
    }
    ValueList moved;
    for (Value value : consumed) {
      bool is_last_use = is_counted(value) && remaining_uses_[value.local()] == 0 && !lent.contains(value);
      if (is_last_use && has_own_reference(value.local()) && !moved.contains(value)) {
        moved.push_back(value);
      } else {
        emit(Op::Retain, value);
      }
    }
    for (Value value : consumed) {
      if (is_counted(value) && remaining_uses_[value.local()] == 0 && !lent.contains(value))
        live_[value.local()] = false;
    }
    for (Value value : moved) retain_borrowers(value.local());
  }

  void retain_borrowers(LocalId lender) {
    for (LocalId borrower : loans_.borrowers(lender)) {
      if (live_[borrower]) {
        emit(Op::Retain, borrower);
      } else {
        retain_borrowers(borrower);
      }
    }
  }

  bool supports_live_local(LocalId local) const {
    return live_[local] || std::ranges::any_of(loans_.borrowers(local),
                                               [&](LocalId borrower) { return supports_live_local(borrower); });
  }

  // Ends the lives of those of these values that have no use left.
  void let_die(const ValueList& values) {
    ValueList owners;
    const auto dies = [&](Value value) {
      return is_counted(value) && live_[value.local()] && remaining_uses_[value.local()] == 0;
    };
    for (Value value : values) {
      if (!dies(value) || !has_own_reference(value.local()) || is_listed_[value.local()]) continue;
      is_listed_[value.local()] = true;
      owners.push_back(value);
    }
    for (Value value : values) {
      if (dies(value)) live_[value.local()] = is_listed_[value.local()] = false;
    }
    for (Value owner : owners) give_up(owner.local());
  }

  // Releases the reference of a dead local, and has the live ones that rested on it get theirs.
  void give_up(LocalId local) {
    if (is_failing_) return retain_borrowers(local);
    std::optional<uint32_t> variant = function_.blocks[here_].is_cold ? std::nullopt : known_variant(local);
    if (!variant) {
      retain_borrowers(local);
      return emit(Op::Release, local);
    }
    TypeId type = function_.locals[local];
    if (program_.types.variants(type)[*variant].fields.empty()) {
      retain_borrowers(local);
      return emit(Op::Forget, local);
    }

    Instruction dismantle{.op = Op::Dismantle, .variant = *variant, .operands = {local}};
    for (TypeId slot : program_.layouts.variant(type, *variant).slots)
      dismantle.operands.push_back(program_.constants.blank(slot));
    ValueList heirs;
    for (LocalId borrower : loans_.borrowers(local)) {
      if (!supports_live_local(borrower)) continue;
      const std::optional<Field>& field = fields_[borrower];
      if (field && field->variant == *variant && dismantle.operands[1 + field->slot].is_constant()) {
        dismantle.operands[1 + field->slot] = borrower;
        if (!live_[borrower]) heirs.push_back(borrower);
      } else if (live_[borrower]) {
        emit(Op::Retain, borrower);
      } else {
        retain_borrowers(borrower);
      }
    }
    output_.push_back(std::move(dismantle));
    for (Value heir : heirs) give_up(heir.local());
  }

  std::optional<uint32_t> known_variant(LocalId local) const {
    for (auto [block, variant] : reads_[local]) {
      if (flow_.dominates(block, here_)) return variant;
    }
    const Terminator* branch = incoming_switch();
    if (!branch || branch->operands[0] != local) return std::nullopt;
    auto taken = std::ranges::find(branch->cases, here_, &Case::target);
    if (taken != branch->cases.end()) return taken->key;
    if (branch->cases.size() + 1 < program_.types.variants(function_.locals[local]).size()) return std::nullopt;
    uint32_t remaining = 0;
    while (branch->target_for(remaining) != here_) ++remaining;
    return remaining;
  }

  Program& program_;
  Function& function_;
  Flow flow_;
  Table<LocalId, bool> counted_;
  Liveness liveness_;
  Loans loans_;
  Table<BlockId, std::vector<LocalId>> live_at_end_;

  BlockId here_;
  bool is_failing_ = false;
  std::vector<Instruction> output_;
  Table<LocalId, bool> live_;
  // All false, except within `let_die`.
  Table<LocalId, bool> is_listed_;
  // In the current block, plus one if the local is needed after it.
  Table<LocalId, uint32_t> remaining_uses_;
  // Where each local that is a field was read from.
  Table<LocalId, std::optional<Field>> fields_;
  // The blocks from which on the variant of each local is known, and that variant.
  Table<LocalId, std::vector<std::pair<BlockId, uint32_t>>> reads_;
};

}  // namespace

void count_references(Program& program, Function& function, bool with_keepers) {
  split_switch_edges(function);
  Counter(program, function, with_keepers ? add_keepers(program, function) : std::vector<Keeper>()).run();
}

void expand_dismantles(Function& function) {
  for (Block& block : function.blocks) {
    for (Instruction& instruction : std::exchange(block.instructions, {})) {
      if (instruction.op != Op::Dismantle) {
        block.instructions.push_back(std::move(instruction));
        continue;
      }
      for (Value kept : instruction.operands.from(1)) {
        if (kept.is_local()) block.instructions.push_back({.op = Op::Retain, .operands = {kept}});
      }
      block.instructions.push_back({.op = Op::Release, .operands = {instruction.operands[0]}});
    }
  }
}

}  // namespace xo::mir

// Turns terms into blocks of instructions. Each term is translated for the place that its value goes to, so a condition
// becomes jumps and a last call becomes a tail call.
//
//   fn count(items, n) {               Acc 1; JumpIf more; Acc 0; Return 2
//     switch items {             =>    more: Acc 1; Field 1; Push
//       0: n                                 Acc 1; Push; Const 1; Add; Push
//       _: count(items.1, n + 1) } }         TailCall 2, 2, count
#include <algorithm>
#include <array>
#include <deque>

#include "bytecode/compiler.hpp"
#include "bytecode/emitter.hpp"

namespace xo::bytecode {
namespace {

// With no meeting the value is returned. With two it is tested, and goes to `otherwise` if it is zero.
struct Destination {
  Meeting* next = nullptr;
  Meeting* otherwise = nullptr;
};

class Translator : Emitter {
 public:
  Translator(Compiler& compiler, const Body& body)
      : Emitter(compiler.builder),
        compiler_(compiler),
        body_(body),
        slots_(body.is_mutable.size()),
        labels_(body.label_count) {}

  Blocks run() && {
    if (body_.capture_count > 0) emit(Opcode::Unpack, {body_.capture_count});
    note_parameters(body_.parameters);
    deliver(body_.root, {});
    for (Overflow& overflow : overflows_) report(overflow);
    return std::move(blocks);
  }

 private:
  struct Overflow {
    const Term& operation;
    Meeting meeting;
  };

  void note_parameters(std::span<const TermId> parameters) {
    for (const TermId id : parameters) slots_[body_[id].value] = note_push(body_[id].is_reference);
  }

  void report(Overflow& overflow) {
    enter(overflow.meeting);
    push_all(overflow.operation.children.from(2));
    note_pop(1);
    line = overflow.operation.line;
    emit_safepoint(Opcode::Call, {compiler_.request(compiler_.program.hooks[core::Hook::Overflow]).index});
    end();
  }

  // Control does not go on after it.
  void deliver(TermId id, Destination destination) {
    const Term& term = body_[id];
    if (term.kind == Kind::Switch) return deliver_switch(term, destination);
    if (term.kind == Kind::Join) return deliver_join(term, destination);
    if (term.kind == Kind::Sequence) {
      if (run_all(term.children.first(term.children.size() - 1))) deliver(term.children.back(), destination);
      return;
    }
    if (destination.otherwise != nullptr) return test(id, *destination.next, *destination.otherwise);
    if (destination.next == nullptr) return deliver_result(id);
    if (evaluate(id)) jump(*destination.next);
  }

  void deliver_result(TermId id) {
    const Term& term = body_[id];
    if (term.kind == Kind::Call || term.kind == Kind::Apply) return tail_call(term);
    if (const TermId* hole = hole_in(term)) {
      if (!make(term, hole)) return;
      emit(Opcode::Link, {static_cast<Word>(hole - term.children.begin())});
      return deliver(*hole, {});
    }
    if (!evaluate(id)) return;
    emit(Opcode::Return, {depth()});
    end();
  }

  void test(TermId id, Meeting& if_set, Meeting& if_zero) {
    const Term& term = body_[id];
    if (term.kind == Kind::Constant) return jump(term.value != 0 ? if_set : if_zero);
    if (term.is(Opcode::Not)) return deliver(term.children[0], {&if_zero, &if_set});
    if (term.is(Opcode::Identical)) {
      if (const Term& key = body_[term.children[1]]; key.kind == Kind::Constant && !key.is_static()) {
        if (evaluate(term.children[0]))
          jump_by_key(std::array{Case{static_cast<int64_t>(key.value), &if_set}}, if_zero);
        return;
      }
    }
    if (!evaluate(id)) return;
    emit(Opcode::JumpUnless, {edge_to(if_zero)});
    jump(if_set);
  }

  void deliver_switch(const Term& term, Destination destination) {
    const std::span arms = term.children.from(1);
    std::vector<Meeting> outcomes(arms.size());
    if (arms.size() == 2 && body_[arms[0]].value == 0) {
      deliver(term.children[0], {&outcomes.back(), &outcomes.front()});
    } else if (evaluate(term.children[0])) {
      std::vector<Case> cases;
      for (size_t index = 0; index + 1 < arms.size(); ++index)
        cases.push_back({static_cast<int64_t>(body_[arms[index]].value), &outcomes[index]});
      std::ranges::sort(cases, {}, &Case::key);
      jump_by_key(cases, outcomes.back());
    }
    for (size_t index = 0; index < arms.size(); ++index) {
      if (enter(outcomes[index]))
        deliver(index + 1 < arms.size() ? body_[arms[index]].children[0] : arms[index], destination);
    }
  }

  void deliver_join(const Term& term, Destination destination) {
    const std::span handlers = term.children.from(1);
    std::vector<Meeting> meetings(handlers.size());
    labels_[term.value] = destination;
    for (size_t index = 0; index < handlers.size(); ++index) {
      meetings[index].parameter_count = body_[handlers[index]].children.size() - 1;
      labels_[body_[handlers[index]].value] = {&meetings[index]};
    }
    deliver(term.children[0], destination);
    // A handler can be passed over because the jumps before it are dead, and be needed by a later one.
    for (bool has_entered = true; std::exchange(has_entered, false);) {
      for (size_t index = 0; index < handlers.size(); ++index) {
        if (meetings[index].block || !enter(meetings[index])) continue;
        const TermList& parts = body_[handlers[index]].children;
        note_parameters(parts.first(parts.size() - 1));
        deliver(parts.back(), destination);
        has_entered = true;
      }
    }
  }

  // The field that can be computed after its cell is made, by a tail call; null if there is none.
  const TermId* hole_in(const Term& term) const {
    if (term.kind != Kind::Make || !term.is_recursive) return nullptr;
    const TermId* last = term.children.end() - 1;
    while (last != term.children.begin() && body_.is_stable(*last)) --last;
    return ends_in_call(*last) && !escapes(*last) ? last : nullptr;
  }

  bool ends_in_call(TermId id) const {
    const Term& term = body_[id];
    const auto any = [&](std::span<const TermId> terms) {
      return std::ranges::any_of(terms, [&](TermId each) { return ends_in_call(each); });
    };
    switch (term.kind) {
      case Kind::Call:
      case Kind::Apply: return true;
      case Kind::Make: return term.is_recursive && any(term.children);
      case Kind::Switch: return any(term.children.from(1));
      case Kind::Join: return any(term.children);
      case Kind::Sequence:
      case Kind::Case:
      case Kind::Handler:
      case Kind::Leave: return ends_in_call(term.children.back());
      default: return false;
    }
  }

  // Whether a term that has not been translated yet can jump out of itself.
  bool escapes(TermId id) const {
    const Term& term = body_[id];
    if ((term.kind == Kind::Jump || term.kind == Kind::Leave) && labels_[term.value]) return true;
    return std::ranges::any_of(term.children, [&](TermId child) { return escapes(child); });
  }

  // Each of the rest says whether control goes on. This one leaves the value in the accumulator.
  bool evaluate(TermId id) {
    const Term& term = body_[id];
    switch (term.kind) {
      case Kind::Constant:
        if (term.is_static()) {
          emit(Opcode::Static, {term.value - reference_mark});
        } else {
          load_number(term.value);
        }
        break;
      case Kind::Variable: emit(Opcode::Acc, {distance_to(slots_[term.value])}); break;
      case Kind::Let:
        if (evaluate(term.children[0])) slots_[term.value] = push(body_[term.children[0]].is_reference);
        break;
      case Kind::Assign:
        if (evaluate(term.children[0])) emit(Opcode::Store, {distance_to(slots_[term.value])});
        break;
      case Kind::Operation: return operate(term);
      case Kind::Guarded: return operate_if_small(term);
      case Kind::Make: return make(term, nullptr);
      case Kind::Call:
      case Kind::Apply: return call(term);
      case Kind::Sequence: return run_all(term.children);
      case Kind::Switch:
      case Kind::Join: {
        Meeting after;
        deliver(id, {&after});
        return enter(after);
      }
      case Kind::Jump:
        line = term.line;
        if (push_all(term.children)) jump(*labels_[term.value]->next);
        break;
      case Kind::Leave: deliver(term.children[0], *labels_[term.value]); break;
      default: break;
    }
    return is_reachable();
  }

  bool run_all(std::span<const TermId> steps) {
    return std::ranges::all_of(steps, [&](TermId step) { return evaluate(step); });
  }

  // Pushes all but the last, with nothing between them. A hole is null.
  bool load_all(std::span<const TermId> inputs, const TermId* hole = nullptr) {
    for (const TermId& input : inputs) {
      const bool is_first = &input == inputs.data();
      if (!is_first) push(body_[*(&input - 1)].is_reference);
      const size_t before = depth();
      if (&input == hole) {
        load_number(0);
      } else if (!evaluate(input)) {
        return false;
      }
      if (!is_first) pop_to(before);
    }
    return true;
  }

  bool push_all(std::span<const TermId> inputs) {
    if (!load_all(inputs)) return false;
    if (!inputs.empty()) push(body_[inputs.back()].is_reference);
    return true;
  }

  void allocate(const Term& term, Opcode opcode, std::array<Word, most_operands> operands) {
    note_push(body_[term.children.back()].is_reference);
    line = term.line;
    emit_safepoint(opcode, operands);
    note_pop(term.children.size());
  }

  bool make(const Term& term, const TermId* hole) {
    if (!load_all(term.children, hole)) return false;
    ShapeId shape = empty_shape;
    for (const TermId field : term.children) shape = compiler_.builder.extend(shape, body_[field].is_reference);
    allocate(term, Opcode::Make, {term.children.size(), shape.index, term.value});
    return true;
  }

  bool operate(const Term& term) {
    using enum Opcode;
    const Word count = term.children.size();
    const bool is_checked = term.is(CheckedAdd) || term.is(CheckedSubtract) || term.is(CheckedMultiply);
    const bool takes_slots = term.is(System) || term.is(Fail);
    if (!(takes_slots ? push_all(term.children) : load_all(term.children.first(is_checked ? 2 : count)))) return false;
    line = term.line;
    if (is_checked) {
      note_pop(1);
      emit(term.opcode, {edge_to(overflows_.emplace_back(term).meeting)});
    } else if (term.is(Stop) || term.is(Fail) || term.is(Unwind)) {
      emit_safepoint(term.opcode, {term.is(Fail) ? count : term.value});
      end();
    } else if (term.is(System)) {
      emit_safepoint(System, {count, term.value});
    } else if (term.is(Landing)) {
      emit_safepoint(Apply);
      emit(Landing);
    } else if (term.is(Schedule)) {
      emit_safepoint(Schedule, {term.value});
      if (term.value == std::to_underlying(Scheduling::Resume))
        emit(Schedule, {std::to_underlying(Scheduling::Resumed)});
    } else if (std::ranges::contains(std::array{BufferNew, SlotsNew, SlotsSplice, SitePath, StackTrace}, term.opcode)) {
      allocate(term, term.opcode, {term.value});
    } else {
      emit(term.opcode, {term.value});
      if (count > 1) note_pop(count - 1);
    }
    return is_reachable();
  }

  // A comparison comes after the paths have met, so that it can be combined with a jump. Its routine gives an order.
  bool operate_if_small(const Term& term) {
    using enum Opcode;
    const std::span inputs = term.children.first(std::min<size_t>(term.children.size(), 2));
    if (!load_all(inputs)) return false;
    const bool compares = term.opcode >= Less && term.opcode <= Identical;
    Meeting detour;
    Meeting after{.parameter_count = compares ? 1U : 0U};
    if (term.opcode >= SmallAdd && term.opcode <= SmallMultiply) {
      emit(term.opcode, {edge_to(detour)});
    } else {
      emit(inputs.size() == 1 ? JumpIfLarge : JumpIfEitherLarge, {edge_to(detour)});
      // A truth is the only constant that it gives, and JumpIfLarge stands for doing no more.
      if (!compares && term.opcode != JumpIfLarge) emit(term.opcode, {core::true_variant});
    }
    note_pop(inputs.size() - 1 - after.parameter_count);
    jump(after);

    enter(detour);
    push(body_[inputs.back()].is_reference);
    push_all(term.children.from(inputs.size()));
    note_pop(term.children.size());
    line = term.line;
    emit_safepoint(Call, {term.value});
    if (compares) {
      push(false);
      load_number(0);
    }
    jump(after);

    enter(after);
    if (compares) emit(term.opcode);
    return true;
  }

  // A closure is evaluated before the arguments, but is needed after them.
  bool load_call(const Term& term, std::span<const TermId> arguments) {
    if (term.kind == Kind::Call) return push_all(arguments);
    const TermId closure = term.children[0];
    if (body_.is_stable(closure)) return push_all(arguments) && evaluate(closure);
    if (!evaluate(closure)) return false;
    const SlotId slot = push(true);
    if (!push_all(arguments)) return false;
    emit(Opcode::Acc, {distance_to(slot)});
    return true;
  }

  static std::span<const TermId> arguments_of(const Term& call) {
    return call.children.from(call.kind == Kind::Apply ? 1 : 0);
  }

  bool call(const Term& term) {
    const std::span arguments = arguments_of(term);
    if (!load_call(term, arguments)) return false;
    note_pop(arguments.size());
    line = term.line;
    emit_safepoint(term.kind == Kind::Call ? Opcode::Call : Opcode::Apply, {term.value});
    return true;
  }

  // The first arguments are often in their places already.
  void tail_call(const Term& term) {
    const std::span arguments = arguments_of(term);
    const auto is_in_place = [&](size_t index) {
      const Term& argument = body_[arguments[index]];
      return argument.kind == Kind::Variable && body_.is_stable(arguments[index]) &&
             distance_to(slots_[argument.value]) + index + 1 == depth();
    };
    size_t kept = 0;
    while (kept < arguments.size() && is_in_place(kept)) ++kept;
    if (!load_call(term, arguments.subspan(kept))) return;
    line = term.line;
    emit_safepoint(term.kind == Kind::Call ? Opcode::TailCall : Opcode::TailApply,
                   {arguments.size() - kept, depth() - arguments.size(), term.value});
    end();
  }

  Compiler& compiler_;
  const Body& body_;
  // For each variable.
  std::vector<SlotId> slots_;
  // For each label that has been reached: the meeting of a Handler, or the destination of a Join.
  std::vector<std::optional<Destination>> labels_;
  std::deque<Overflow> overflows_;
};

}  // namespace

Blocks translate(Compiler& compiler, const Body& body) {
  return Translator(compiler, body).run();
}

}  // namespace xo::bytecode

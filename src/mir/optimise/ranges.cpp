// Works out the interval of each Word, and drops the checks that cannot fail.
//
//   switch n < 2 { True: b1, else b2 }            switch n < 2 { True: b1, else b2 }
//   b2: m = checked_subtract n, 1           =>    b2: m = subtract n, 1
//       r = remainder m, 10                           r = unsigned_remainder m, 10
//
// Each sweep goes down the dominator tree, narrowing the operands of a comparison in the blocks that it guards. Sweeps
// repeat until the parameters of the loops hold all that their back edges bring.
#include <utility>

#include "mir/analysis/flow.hpp"
#include "mir/optimise/interval.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

constexpr int most_sweeps = 12;

// A bound that moves goes far at once, so that a loop settles. Counters tend to stop near zero.
Interval widen(Interval known, Interval seen) {
  if (known.is_empty() || seen.is_empty()) return either(known, seen);
  if (seen.lowest < known.lowest) known.lowest = seen.lowest >= -1 ? std::min<int64_t>(seen.lowest, 0) : INT64_MIN;
  if (seen.highest > known.highest) known.highest = INT64_MAX;
  return known;
}

// `lesser < greater`, or `lesser <= greater`.
struct Order {
  Value lesser;
  Value greater;
  bool is_strict;

  Order negated() const { return {greater, lesser, !is_strict}; }
};

class RangeFinder {
 public:
  RangeFinder(Program& program, Function& function)
      : program_(program),
        function_(function),
        flow_(function),
        definitions_(find_definitions(function)),
        renaming_(function),
        intervals_(function.locals.size()),
        arriving_(function.locals.size(), Interval::empty()),
        assumed_(function.locals.size(), Interval::empty()) {}

  bool run() {
    for (int sweeps = 0; sweeps < most_sweeps; ++sweeps) {
      sweep(false);
      if (widen_loops()) continue;
      // What came round each loop is within what was assumed, so it can be assumed in turn.
      assumed_ = arriving_;
      sweep(true);
      if (changed_) renaming_.apply(function_);
      break;
    }
    return changed_;
  }

 private:
  struct Narrowing {
    BlockId scope;
    LocalId local;
    Interval before;
  };

  bool is_word(Value value) const { return program_.type_of(function_, value) == core::word_type; }

  Interval of(Value value) const {
    if (!is_word(value)) return {};
    if (value.is_local()) return intervals_[value.local()];
    const Constant& constant = program_.constants[value];
    return constant.is_blank ? Interval() : Interval{constant.value, constant.value};
  }

  Interval results_of(const Instruction& instruction) const {
    const ValueList& operands = instruction.operands;
    if (!instruction.is(Primitive::Widen))
      return results(instruction.primitive, of(operands[0]), of(operands[operands.size() > 1]));
    return values_of(program_.type_of(function_, operands[0]));
  }

  static Interval values_of(TypeId number) {
    const NumberFormat& format = core::format_of(number);
    if (format.is_float || format.bits == 64) return {};
    return {format.lowest(), static_cast<int64_t>(format.highest())};
  }

  bool widen_loops() {
    bool widened = false;
    for (BlockId id : function_.blocks.ids()) {
      if (!flow_.is_loop_header(id)) continue;
      for (Value parameter : function_.blocks[id].parameters) {
        Interval& assumed = assumed_[parameter.local()];
        const Interval wider = widen(assumed, arriving_[parameter.local()]);
        widened |= std::exchange(assumed, wider) != wider;
      }
    }
    return widened;
  }

  void sweep(bool rewrites) {
    std::ranges::fill(arriving_, Interval::empty());
    for (BlockId id : flow_.dominator_order()) {
      enter(id);
      Block& block = function_.blocks[id];
      for (Instruction& instruction : block.instructions) {
        if (instruction.op == Op::Load) intervals_[instruction.results[0].local()] = values_of(instruction.stored);
        if (instruction.op != Op::Primitive || instruction.results.size() != 1 || instruction.operands.empty())
          continue;
        if (rewrites) rewrite(instruction);
        intervals_[instruction.results[0].local()] = results_of(instruction);
      }
      if (block.terminator.kind != Exit::Jump) continue;
      const ValueList& parameters = function_.blocks[block.terminator.target].parameters;
      for (size_t index = 0; index < parameters.size(); ++index) {
        Interval& arriving = arriving_[parameters[index].local()];
        arriving = either(arriving, of(block.terminator.operands[index]));
      }
    }
  }

  void enter(BlockId id) {
    for (; !narrowings_.empty() && !flow_.dominates(narrowings_.back().scope, id); narrowings_.pop_back())
      intervals_[narrowings_.back().local] = narrowings_.back().before;
    here_ = id;
    if (id == entry_block) return;
    for (Value parameter : function_.blocks[id].parameters)
      intervals_[parameter.local()] = either(arriving_[parameter.local()], assumed_[parameter.local()]);
    if (flow_.predecessors(id).size() != 1) return;
    const Terminator& branch = function_.blocks[flow_.predecessors(id)[0]].terminator;
    if (branch.kind == Exit::Switch && branch.operands[0].is_local()) learn_from(branch);
  }

  void narrow(Value value, Interval bound) {
    if (!value.is_local()) return;
    narrowings_.emplace_back(here_, value.local(), of(value));
    intervals_[value.local()] = both(of(value), bound);
  }

  void learn_from(const Terminator& branch) {
    const Value subject = branch.operands[0];
    if (is_word(subject)) return learn_key(branch);
    const Instruction* test = definitions_[subject.local()];
    const std::optional<Order> order = test ? order_of(*test) : std::nullopt;
    const bool holds = branch.target_for(core::true_variant) == here_;
    if (order) return learn_order(holds ? *order : order->negated());
    if (test && holds && test->is(Primitive::UnsignedLess) && of(test->operands[1]).lowest >= 0) {
      narrow(test->operands[0], {0, INT64_MAX});
      learn_order({test->operands[0], test->operands[1], true});
    }
  }

  void learn_key(const Terminator& branch) {
    Interval left = of(branch.operands[0]);
    if (branch.target != here_) {
      // A large switch is not searched once for each of its targets.
      if (branch.cases.size() == 1) left = {branch.cases[0].key, branch.cases[0].key};
    } else {
      for (const Case& option : branch.cases) left.lowest += option.key == left.lowest && left.lowest < left.highest;
    }
    narrow(branch.operands[0], left);
  }

  void learn_order(Order order) {
    const int64_t lowest = of(order.lesser).lowest;
    const int64_t highest = of(order.greater).highest;
    narrow(order.lesser, {INT64_MIN, highest - (order.is_strict && highest > INT64_MIN)});
    narrow(order.greater, {lowest + (order.is_strict && lowest < INT64_MAX), INT64_MAX});
  }

  std::optional<Order> order_of(const Instruction& test) const {
    if (test.op != Op::Primitive || test.operands.size() != 2 || !is_word(test.operands[0])) return std::nullopt;
    const Value left = test.operands[0];
    const Value right = test.operands[1];
    switch (test.primitive) {
      case Primitive::Less: return Order{left, right, true};
      case Primitive::LessEqual: return Order{left, right, false};
      case Primitive::Greater: return Order{right, left, true};
      case Primitive::GreaterEqual: return Order{right, left, false};
      case Primitive::UnsignedLess:
        return of(left).lowest >= 0 && of(right).lowest >= 0 ? std::optional(Order{left, right, true}) : std::nullopt;
      default: return std::nullopt;
    }
  }

  bool always_holds(Order order) const {
    const int64_t highest = of(order.lesser).highest;
    return order.is_strict ? highest < of(order.greater).lowest : highest <= of(order.greater).lowest;
  }

  void rewrite(Instruction& instruction) {
    if (instruction.operands.size() < 2 || !is_word(instruction.operands[0])) return;
    const Interval left = of(instruction.operands[0]);
    const Interval right = of(instruction.operands[1]);
    if (left.is_empty() || right.is_empty()) return;
    if (const std::optional<Order> order = order_of(instruction)) {
      if (!always_holds(*order) && !always_holds(order->negated())) return;
      const Value result = instruction.results[0];
      renaming_.replace(result, program_.constants.number(always_holds(*order), function_.locals[result.local()]));
      changed_ = true;
    } else if (const std::optional<Primitive> cheaper = cheaper_form(instruction.primitive, left, right)) {
      instruction.primitive = *cheaper;
      instruction.operands.truncate(2);
      changed_ = true;
    }
  }

  static std::optional<Primitive> cheaper_form(Primitive primitive, Interval left, Interval right) {
    auto only_if = [](bool is_same, Primitive form) { return is_same ? std::optional(form) : std::nullopt; };
    const bool fits = exact_results(primitive, left, right).has_value();
    const bool are_natural = left.lowest >= 0 && right.lowest >= 0;
    switch (primitive) {
      case Primitive::CheckedAdd: return only_if(fits, Primitive::Add);
      case Primitive::CheckedSubtract: return only_if(fits, Primitive::Subtract);
      case Primitive::CheckedMultiply: return only_if(fits, Primitive::Multiply);
      case Primitive::Quotient: return only_if(are_natural, Primitive::UnsignedQuotient);
      case Primitive::Remainder: return only_if(are_natural, Primitive::UnsignedRemainder);
      default: return std::nullopt;
    }
  }

  Program& program_;
  Function& function_;
  Flow flow_;
  Table<LocalId, const Instruction*> definitions_;
  Renaming renaming_;
  // In the current block.
  Table<LocalId, Interval> intervals_;
  std::vector<Narrowing> narrowings_;
  // Of block parameters: what this sweep's jumps have brought so far, and what back edges are taken to bring.
  Table<LocalId, Interval> arriving_;
  Table<LocalId, Interval> assumed_;
  BlockId here_;
  bool changed_ = false;
};

}  // namespace

bool drop_needless_checks(Program& program, Function& function) {
  return RangeFinder(program, function).run();
}

}  // namespace xo::mir

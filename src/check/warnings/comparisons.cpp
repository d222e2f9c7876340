// Comparisons whose outcome can be read off their operands, and lengths that only tell whether a list is empty.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/warnings/warnings.hpp"

namespace xo::check {
namespace {

using Operator = ast::BinaryOperator;

// A whole is as alike as its least alike parts.
enum class Likeness : uint8_t { Different, Unknown, Equal };

Likeness likeness(bool is_equal) {
  return is_equal ? Likeness::Equal : Likeness::Different;
}

// Looks only through what builds or takes apart a value, so no expression is visited for two comparisons.
class Comparer {
 public:
  explicit Comparer(const ModuleState& state) : state_(state), references_(state.typed.references) {}

  Likeness compare(ast::ExprId left, ast::ExprId right) const {
    const Constructor* one = constructor_of(left);
    const Constructor* other = constructor_of(right);
    if (one != nullptr && other != nullptr)
      return one->variant == other->variant ? compare_fields(left, right) : Likeness::Different;
    if (is_same<LocalId>(left, right) || is_same<GlobalId>(left, right) || is_same<ConstantId>(left, right))
      return likeness_to_itself(left);
    return std::visit(
        [&]<typename Node>(const Node& node) {
          const Node* same_form = state_.as<Node>(right);
          return same_form == nullptr ? Likeness::Unknown : compare_nodes(left, right, node, *same_form);
        },
        state_.syntax.exprs[left].node);
  }

 private:
  // That of a value, and not of a constructor that is still a function.
  const Constructor* constructor_of(ast::ExprId expr) const {
    const auto* call = state_.as<ast::Call>(expr);
    const auto* constructor = std::get_if<Constructor>(&references_[call != nullptr ? call->callee : expr]);
    const bool is_value =
        constructor != nullptr && (call != nullptr || state_.environment.details(*constructor).labels.empty());
    return is_value ? constructor : nullptr;
  }

  template <typename Name>
  bool is_same(ast::ExprId left, ast::ExprId right) const {
    const auto* one = std::get_if<Name>(&references_[left]);
    const auto* other = std::get_if<Name>(&references_[right]);
    return one != nullptr && other != nullptr && *one == *other;
  }

  // In `.xo`, `x != x` is how to ask whether a float is not a number.
  Likeness likeness_to_itself(ast::ExprId expr) const {
    const auto format =
        prelude::number_format(state_.types.definition(state_.types.resolve(state_.typed.expr_types[expr])));
    return state_.is_xo() && format && number_formats[*format].is_float ? Likeness::Unknown : Likeness::Equal;
  }

  Likeness compare_all(std::span<const ast::ExprId> left, std::span<const ast::ExprId> right) const {
    if (left.size() != right.size()) return Likeness::Different;
    Likeness whole = Likeness::Equal;
    for (size_t index = 0; index < left.size(); ++index) whole = std::min(whole, compare(left[index], right[index]));
    return whole;
  }

  Likeness compare_fields(ast::ExprId left, ast::ExprId right) const {
    const auto fields_of = [&](ast::ExprId record) {
      std::vector<ast::ExprId> fields;
      for (const uint32_t index : state_.typed.argument_orders[record])
        fields.push_back(state_.as<ast::Call>(record)->arguments[index].value);
      return fields;
    };
    return compare_all(fields_of(left), fields_of(right));
  }

  template <typename Node>
  Likeness compare_nodes(ast::ExprId left, ast::ExprId right, const Node& one, const Node& other) const {
    if constexpr (std::is_same_v<Node, ast::IntLiteral>) {
      return one.too_large || other.too_large ? Likeness::Unknown : likeness(one.value == other.value);
    } else if constexpr (std::is_same_v<Node, ast::FloatLiteral>) {
      // As an F32, two numbers that are close may be one.
      const bool is_exact = state_.types.is(state_.typed.expr_types[left], prelude::float_type);
      return is_exact ? likeness(one.value == other.value) : Likeness::Unknown;
    } else if constexpr (std::is_same_v<Node, ast::StringLiteral>) {
      return likeness(one.value == other.value);
    } else if constexpr (std::is_same_v<Node, ast::Unary>) {
      return compare(one.operand, other.operand);
    } else if constexpr (std::is_same_v<Node, ast::Tuple>) {
      return compare_all(one.elements, other.elements);
    } else if constexpr (std::is_same_v<Node, ast::List>) {
      return compare_lists(one, other);
    } else if constexpr (std::is_same_v<Node, ast::FieldAccess>) {
      const bool is_field = std::holds_alternative<RecordField>(references_[left]) &&
                            std::holds_alternative<RecordField>(references_[right]);
      const bool is_same_field =
          is_field && one.field.symbol == other.field.symbol && compare(one.subject, other.subject) == Likeness::Equal;
      return is_same_field || is_same<FunctionId>(left, right) ? likeness_to_itself(left) : Likeness::Unknown;
    } else {
      return Likeness::Unknown;
    }
  }

  Likeness compare_lists(const ast::List& one, const ast::List& other) const {
    if (!one.tail && !other.tail) return compare_all(one.elements, other.elements);
    if (!one.tail || !other.tail) return Likeness::Unknown;
    const Likeness tails = compare(one.tail, other.tail);
    if (tails == Likeness::Equal) return compare_all(one.elements, other.elements);
    return one.elements.size() == other.elements.size() ? tails : Likeness::Unknown;
  }

  const ModuleState& state_;
  const Table<ast::ExprId, Reference>& references_;
};

std::optional<int64_t> integer_of(const ModuleState& state, ast::ExprId expr) {
  const auto* number = state.as<ast::IntLiteral>(expr);
  return number == nullptr || number->too_large ? std::nullopt : std::optional(number->value);
}

bool is_ordered(Operator op, auto left, auto right) {
  if (op == Operator::Less || op == Operator::LessFloat) return left < right;
  if (op == Operator::LessEqual || op == Operator::LessEqualFloat) return left <= right;
  return op == Operator::Greater || op == Operator::GreaterFloat ? left > right : left >= right;
}

std::optional<bool> outcome_of(const ModuleState& state, ast::ExprId left, Operator op, ast::ExprId right) {
  const Likeness operands = Comparer(state).compare(left, right);
  if (operands == Likeness::Unknown) return std::nullopt;
  if (op == Operator::Equal || op == Operator::NotEqual)
    return (operands == Likeness::Equal) == (op == Operator::Equal);
  if (const auto one = integer_of(state, left)) return is_ordered(op, *one, *integer_of(state, right));
  if (const auto* one = state.as<ast::FloatLiteral>(left))
    return is_ordered(op, one->value, state.as<ast::FloatLiteral>(right)->value);
  return std::nullopt;
}

bool is_list_length(const ModuleState& state, ast::ExprId expr) {
  const auto* call = state.as<ast::Call>(expr);
  const auto* id = call == nullptr ? nullptr : std::get_if<FunctionId>(&state.typed.references[call->callee]);
  return id != nullptr && state.environment.functions[*id].known == Known::ListLength;
}

bool tests_for_empty_list(const ModuleState& state, ast::ExprId left, Operator op, ast::ExprId right) {
  const bool is_mirrored = is_list_length(state, right);
  if (!is_mirrored && !is_list_length(state, left)) return false;
  const std::optional<int64_t> bound = integer_of(state, is_mirrored ? left : right);
  if (op == (is_mirrored ? Operator::Greater : Operator::Less)) return bound == 1;
  return bound == 0 && op != (is_mirrored ? Operator::LessEqual : Operator::GreaterEqual);
}

}  // namespace

void warn_of_needless_comparison(ModuleState& state, const ast::Operators& run) {
  const Operator op = run.rest.front().op;
  if (op < Operator::Equal || op > Operator::GreaterEqualFloat) return;
  const ast::ExprId left = run.first;
  const ast::ExprId right = run.rest.front().operand;
  const Span span = cover(state.span(left), state.span(right));
  if (const std::optional<bool> outcome = outcome_of(state, left, op, right)) {
    state.report(Code::RedundantComparison, span,
                 concat("this comparison is always `", *outcome ? "True" : "False", '`'));
  } else if (tests_for_empty_list(state, left, op, right)) {
    state.report(Code::InefficientLengthCheck, span, "this walks the whole list to see whether it is empty").hint =
        "compare the list with `[]`";
  }
}

}  // namespace xo::check

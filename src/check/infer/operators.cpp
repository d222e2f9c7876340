#include "check/infer/operators.hpp"

#include "base/text.hpp"
#include "syntax/operators.hpp"

namespace xo::check {
namespace {

using prelude::bool_type;
using prelude::float_type;
using prelude::int_type;
using prelude::string_type;
using Operator = ast::BinaryOperator;

struct OperatorType {
  // None if any two operands of one type will do.
  DefinitionId operand;
  DefinitionId result;
};

OperatorType type_of(Operator op) {
  using enum ast::BinaryOperator;
  switch (op) {
    case Or:
    case And: return {bool_type, bool_type};
    case Equal:
    case NotEqual: return {{}, bool_type};
    case Less:
    case LessEqual:
    case Greater:
    case GreaterEqual: return {int_type, bool_type};
    case LessFloat:
    case LessEqualFloat:
    case GreaterFloat:
    case GreaterEqualFloat: return {float_type, bool_type};
    case Concatenate: return {string_type, string_type};
    case AddFloat:
    case SubtractFloat:
    case MultiplyFloat:
    case DivideFloat: return {float_type, float_type};
    default: return {int_type, int_type};
  }
}

// The operator that does the same for an operand of this type, or nothing. Those for floats end in a full stop.
std::string replacement(const Types& types, Operator op, TypeId operand) {
  const DefinitionId wanted = type_of(op).operand;
  const std::optional<uint32_t> format = prelude::number_format(types.definition(types.resolve(operand)));
  const bool is_float = format && number_formats[*format].is_float;
  if (op == Operator::Add && types.is(operand, string_type)) return "<>";
  if (wanted == int_type && op != Operator::Remainder && is_float) {
    return concat(syntax::spelling(op), '.');
  }
  if (wanted != float_type || !format || is_float) return {};
  const std::string_view text = syntax::spelling(op);
  return std::string(text.substr(0, text.size() - 1));
}

}  // namespace

TypeId apply_operator(ModuleState& state, const ast::Operation& operation, Operand left, Operand right,
                      Numbers& numbers) {
  const OperatorType op = type_of(operation.op);
  const TypeId result = state.environment.simple_type(op.result);
  if (!op.operand) {
    if (Diagnostic* error = state.require(left.type, right.type, right.span)) {
      state.relate(*error, left.span,
                   concat("compared with this `", state.printer(left.type, right.type).print(left.type), '`'));
    }
    return result;
  }
  TypeId wanted = state.environment.simple_type(op.operand);
  if (op.operand == int_type || op.operand == float_type)
    wanted = numbers.fresh(op.operand == int_type ? Numeric::Integer : Numeric::Floating);
  const std::string better = replacement(state.types, operation.op, left.type);
  if (!better.empty() && better == replacement(state.types, operation.op, right.type)) {
    state
        .report(Code::WrongOperator, operation.span,
                concat('`', syntax::spelling(operation.op), "` is for ", state.quote(wanted), ", not ",
                       state.quote(left.type)))
        .hint = concat("use `", better, '`');
    return op.result == bool_type ? result : Types::error;
  }
  for (const Operand& operand : {left, right}) {
    Diagnostic* error = state.require(wanted, operand.type, operand.span);
    if (error == nullptr) continue;
    const std::string other = replacement(state.types, operation.op, operand.type);
    error->notes.push_back(
        concat('`', syntax::spelling(operation.op), "` takes two values of type ", state.quote(wanted),
               other.empty() ? "" : concat("; `", other, "` is for ", state.quote(operand.type)), '.'));
  }
  return op.result == op.operand ? wanted : result;
}

}  // namespace xo::check

// Lowers number literals, arithmetic and conversions. A sized number is computed with as the Word or Float that it
// widens to, which gives the same result: a Float has more than twice the digits of an F32.
//
//   a * b, for U8     =>     narrow(multiply(widen(a), widen(b)))
#include <utility>

#include "core/integers.hpp"
#include "core/lower/function_lowering.hpp"

namespace xo::core {

using Operator = ast::BinaryOperator;

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::IntLiteral& node) {
  TypeId type = type_of(expr);
  if (!node.too_large || overflow_ != Overflow::Trap || type != int_type) return number(node, type);
  NodeId report = call(Hook::Overflow, {site(syntax.exprs[expr].span)});
  return sequence({report}, unreachable(int_type));
}

NodeId FunctionLowering::number(const ast::IntLiteral& literal, TypeId type) {
  if (!literal.too_large || !grows(type)) return integer(literal.value, type);
  return large_int(*this, whole.program, whole.context.symbols[literal.magnitude], literal.is_negative);
}

NodeId FunctionLowering::nearest_word(NodeId number) {
  const bool may_be_large = grows(type_of(number)) && function.nodes[number].op != Op::Number;
  return may_be_large ? primitive(Primitive::Saturate, word_type, {number}) : widen(number);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::FloatLiteral& node) {
  return number(node, type_of(expr));
}

NodeId FunctionLowering::numeric(Operator op, Span span, NodeId left, NodeId right) {
  const TypeId type = type_of(left);
  left = computable(left);
  right = computable(right);
  if ((type == u64_type || type == address_type) && op <= Operator::GreaterEqual)
    return compare_unsigned(op, left, right);
  auto test = [&](Primitive comparison) { return primitive(comparison, bool_type, {left, right}); };
  auto compute = [&](Primitive operation) { return narrow(primitive(operation, type_of(left), {left, right}), type); };
  auto check = [&](Primitive wrapping, Primitive checked) {
    return overflow_ == Overflow::Wrap || type != int_type ? compute(wrapping)
                                                           : primitive(checked, int_type, {left, right, site(span)});
  };
  switch (op) {
    case Operator::Less: return test(Primitive::Less);
    case Operator::LessEqual: return test(Primitive::LessEqual);
    case Operator::Greater: return test(Primitive::Greater);
    case Operator::GreaterEqual: return test(Primitive::GreaterEqual);
    case Operator::LessFloat: return test(Primitive::FloatLess);
    case Operator::LessEqualFloat: return test(Primitive::FloatLessEqual);
    case Operator::GreaterFloat: return test(Primitive::FloatGreater);
    case Operator::GreaterEqualFloat: return test(Primitive::FloatGreaterEqual);
    case Operator::Add: return check(Primitive::Add, Primitive::CheckedAdd);
    case Operator::Subtract: return check(Primitive::Subtract, Primitive::CheckedSubtract);
    case Operator::Multiply: return check(Primitive::Multiply, Primitive::CheckedMultiply);
    case Operator::AddFloat: return compute(Primitive::FloatAdd);
    case Operator::SubtractFloat: return compute(Primitive::FloatSubtract);
    case Operator::MultiplyFloat: return compute(Primitive::FloatMultiply);
    case Operator::DivideFloat: return narrow(call(Hook::FloatDivide, {left, right}), type);
    default: return narrow(division(op, type, span, left, right), type);
  }
}

NodeId FunctionLowering::compare_unsigned(Operator op, NodeId left, NodeId right) {
  NodeList steps;
  VariableId lower = bind(steps, left);
  VariableId upper = bind(steps, right);
  if (op == Operator::Greater || op == Operator::LessEqual) std::swap(lower, upper);
  NodeId test = primitive(Primitive::UnsignedLess, bool_type, {get(lower), get(upper)});
  bool is_strict = op == Operator::Less || op == Operator::Greater;
  return sequence(std::move(steps), is_strict ? test : primitive(Primitive::Not, bool_type, {test}));
}

// The operands are of the type, made `computable`.
NodeId FunctionLowering::division(Operator op, TypeId type, Span span, NodeId left, NodeId right) {
  const bool divides = op == Operator::Divide;
  const Node& divisor = function.nodes[right];
  const bool is_safe = divisor.op == Op::Number && divisor.value > 0;
  if (!format_of(type).is_signed) {
    if (is_safe)
      return primitive(divides ? Primitive::UnsignedQuotient : Primitive::UnsignedRemainder, word_type, {left, right});
    return call(divides ? Hook::UnsignedDivide : Hook::UnsignedRemainder, {left, right});
  }
  if (is_safe) return primitive(divides ? Primitive::Quotient : Primitive::Remainder, type_of(left), {left, right});
  if (!divides) return call(type == int_type ? Hook::Remainder : Hook::WordRemainder, {left, right});
  return call_at(span, type == int_type ? Hook::Divide : Hook::WrappingDivide, {left, right});
}

NodeId FunctionLowering::convert_number(NodeId value, TypeId target, Span span) {
  const TypeId source = type_of(value);
  if (source == target) return value;
  const NumberFormat& format = format_of(target);
  if (grows(source) && format.is_float)
    return narrow(call_at(span, Hook::IntToFloat, {value, boolean(target == f32_type)}), target);
  value = target == word_type ? nearest_word(value) : widen(value);
  if (is_floating(source) == format.is_float) return narrow(value, target);
  if (format.is_float) {
    if (target == f32_type && format_of(source).bits == 64)
      value = call(Hook::RoundToOdd, {value, boolean(format_of(source).is_signed)});
    value = source == u64_type ? call(Hook::UnsignedToFloat, {value})
                               : primitive(Primitive::IntToFloat, float_type, {value});
  } else if (format.bits < 64) {
    value = call(Hook::FloatToRange, {value, word(format.lowest()), word(static_cast<int64_t>(format.highest()))});
  } else {
    value =
        format.is_signed ? primitive(Primitive::FloatToInt, word_type, {value}) : call(Hook::FloatToUnsigned, {value});
  }
  return narrow(value, target);
}

}  // namespace xo::core

// Literals, collections and operators.
#include <array>

#include "base/text.hpp"
#include "check/infer/inference.hpp"
#include "check/infer/operators.hpp"

namespace xo::check {

TypeId Inference::infer(ExprId expr) {
  const TypeId type = std::visit([this, expr](const auto& node) { return this->infer_node(expr, node); },
                                 state_.syntax.exprs[expr].node);
  return typed_.expr_types[expr] = type;
}

TypeId Inference::infer_scoped(ExprId expr) {
  const ScopeMark mark = open_scope();
  const TypeId type = infer(expr);
  close_scope(mark);
  return type;
}

Diagnostic* Inference::expect(ExprId expr, DefinitionId type) {
  return state_.require(simple(type), infer(expr), state_.span(expr));
}

bool Inference::require_annotated(TypeId annotated, TypeId found, Span span, ast::AnnotationId annotation) {
  Diagnostic* error = state_.require(annotated, found, span);
  if (error != nullptr && annotation) {
    state_.relate(*error, state_.syntax.annotations[annotation].span, "expected because of this");
  }
  return error == nullptr;
}

void Inference::infer_message(ExprId message) {
  if (message) expect(message, prelude::string_type);
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Invalid& /*invalid*/) {
  return Types::error;
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::IntLiteral& /*literal*/) {
  return number(Numeric::Integer);
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::FloatLiteral& /*literal*/) {
  return number(Numeric::Floating);
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::StringLiteral& /*literal*/) {
  return simple(prelude::string_type);
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Tuple& tuple) {
  std::vector<TypeId> elements;
  elements.reserve(tuple.elements.size());
  for (const ExprId element : tuple.elements) elements.push_back(infer(element));
  return types_.tuple(elements);
}

TypeId Inference::infer_node(ExprId id, const ast::TupleIndex& index) {
  const TypeId tuple = types_.resolve(infer(index.tuple));
  const Span span = state_.span(index.tuple);
  const std::span<const TypeId> elements = types_.arguments(tuple);
  if (types_.kind(tuple) == TypeKind::Tuple) {
    if (index.index < elements.size()) return elements[index.index];
    Diagnostic& error = state_.report(Code::TupleIndexOutOfRange, {span.end, state_.span(id).end},
                                      concat("this tuple has only ", count_of(elements.size(), "element")));
    if (!elements.empty()) error.hint = concat("indices count from 0, so the last is ", elements.size() - 1);
  } else if (types_.is_unknown(tuple)) {
    state_.report_unknown_subject(span, "index");
  } else if (tuple != Types::error) {
    state_.report(Code::NotATuple, span,
                  concat("only a tuple has numbered elements, and this is ", state_.quote(tuple)));
  }
  return Types::error;
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::List& list) {
  const TypeId element = list.elements.empty() ? types_.variable() : infer(list.elements.front());
  for (size_t index = 1; index < list.elements.size(); ++index) {
    const ExprId next = list.elements[index];
    if (Diagnostic* error = state_.require(element, infer(next), state_.span(next))) {
      state_.relate(*error, state_.span(list.elements.front()), "every element has the type of the first");
    }
  }
  const TypeId type = types_.named(prelude::list_type, std::array{element});
  if (!list.tail) return type;
  if (Diagnostic* error = state_.require(type, infer(list.tail), state_.span(list.tail))) {
    error->notes.emplace_back("What follows `..` is a list of the same type as the elements before it.");
  }
  return type;
}

TypeId Inference::infer_segment_options(ast::SegmentId id, SegmentPlace place) {
  const ast::Segment& segment = state_.syntax.segments[id];
  for (const ast::SegmentOption& option : segment.options) {
    if (option.argument) expect(option.argument, prelude::int_type);
  }
  const std::optional<SegmentLayout> layout = read_segment_options(state_, segment, place);
  if (!layout) return Types::error;
  typed_.segments[id] = *layout;
  return simple(segment_type(layout->kind));
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::BitArray& bits) {
  for (const ast::SegmentId segment : bits.segments) {
    const ExprId value = state_.syntax.segments[segment].value;
    const TypeId found = infer(value);
    Diagnostic* error =
        state_.require(infer_segment_options(segment, SegmentPlace::Expression), found, state_.span(value));
    if (error == nullptr) continue;
    if (types_.is(found, prelude::string_type)) error->hint = "a string needs the option `utf8`, `utf16` or `utf32`";
    if (types_.is(found, prelude::bit_array_type)) error->hint = "a bit array needs the option `bits`";
    if (types_.is(found, prelude::float_type)) error->hint = "a float needs the option `float`";
  }
  return simple(prelude::bit_array_type);
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Unary& unary) {
  const bool negates = unary.op == ast::UnaryOperator::Negate;
  const TypeId type = negates ? number(Numeric::Integer) : simple(prelude::bool_type);
  Diagnostic* error = state_.require(type, infer(unary.operand), state_.span(unary.operand));
  if (error == nullptr) return type;
  if (negates && types_.is(typed_.expr_types[unary.operand], prelude::float_type)) {
    error->hint = "`float.negate` negates a Float";
  }
  return Types::error;
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Operators& run) {
  // In a comparison of two values, either could be the wrong one as a whole.
  const bool is_equality =
      run.rest.front().op == ast::BinaryOperator::Equal || run.rest.front().op == ast::BinaryOperator::NotEqual;
  const auto operand = [&](ExprId expr) {
    return Operand{infer(expr), state_.span(is_equality ? expr : state_.last_statement(expr))};
  };
  Operand left = operand(run.first);
  for (const ast::Operation& operation : run.rest) {
    const Operand right = operand(operation.operand);
    left = {apply_operator(state_, operation, left, right, [this](Numeric numeric) { return number(numeric); }),
            cover(state_.span(run.first), state_.span(operation.operand))};
  }
  return left.type;
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Panic& panic) {
  infer_message(panic.message);
  return types_.variable();
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Todo& todo) {
  infer_message(todo.message);
  return types_.variable();
}

TypeId Inference::infer_node(ExprId id, const ast::Echo& echo) {
  const TypeId type = echo.value ? infer(echo.value) : Types::error;
  if (!echo.value) {
    state_.report(Code::EchoWithoutValue, state_.span(id), "`echo` needs a value to show").hint =
        "write one after it, or pipe one into it";
  }
  infer_message(echo.message);
  return type;
}

}  // namespace xo::check

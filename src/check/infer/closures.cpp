#include "check/infer/closures.hpp"

#include <array>

#include "check/infer/expressions.hpp"

namespace xo::check {

std::optional<size_t> Closures::arity_of(ast::ExprId expr) const {
  if (const auto* lambda = state_.as<ast::Lambda>(expr)) return lambda->parameters.size();
  if (state_.as<ast::Capture>(expr) != nullptr) return 1;
  return std::nullopt;
}

// The types for a closure's parameters where a value of the given type is wanted; none if that is not known. If the
// closure cannot fit, they are error types, so that its body adds no errors to that one.
std::vector<TypeId> Closures::expected_parameters(TypeId function, size_t count) const {
  function = state_.types.resolve(function);
  if (state_.types.is_unknown(function)) return {};
  const std::span<const TypeId> signature = state_.types.arguments(function);
  if (state_.types.kind(function) == TypeKind::Function && signature.size() == count + 1) {
    return {signature.begin(), signature.end() - 1};
  }
  std::vector<TypeId> errors(count, Types::error);
  return errors;
}

TypeId Closures::infer_argument(ast::ExprId argument, TypeId parameter) {
  const std::optional<size_t> arity = arity_of(argument);
  return arity ? infer_closure(argument, expected_parameters(parameter, *arity)) : expressions_.infer(argument);
}

TypeId Closures::infer_closure(ast::ExprId closure, std::span<const TypeId> expected) {
  const auto* lambda = state_.as<ast::Lambda>(closure);
  const TypeId type =
      lambda != nullptr ? infer_lambda(*lambda, expected) : infer_capture(*state_.as<ast::Capture>(closure), expected);
  return state_.typed.expr_types[closure] = type;
}

std::vector<TypeId> Closures::parameter_types(std::span<const ast::Parameter> parameters,
                                              std::span<const TypeId> expected) {
  std::vector<TypeId> types;
  types.reserve(parameters.size() + 1);
  for (size_t index = 0; index < parameters.size(); ++index) {
    const ast::Parameter& parameter = parameters[index];
    TypeId type = scope_.annotations.resolve(parameter.annotation);
    if (!expected.empty()) {
      Span span = state_.span(parameter.pattern);
      if (parameter.annotation) span = cover(span, state_.syntax.annotations[parameter.annotation].span);
      if (state_.require(expected[index], type, span) != nullptr) type = Types::error;
    }
    types.push_back(type);
  }
  return types;
}

TypeId Closures::infer_function(std::span<const ast::Parameter> parameters, std::span<const TypeId> types,
                                ast::ExprId body, ast::AnnotationId result_annotation) {
  const Scope::Mark mark = scope_.open();
  patterns_.bind_parameters(parameters, types);
  const TypeId result = infer_body(body, result_annotation);
  scope_.close(mark);
  return result;
}

// Gives the result of the innermost function.
TypeId Closures::infer_body(ast::ExprId body, ast::AnnotationId result_annotation) {
  const TypeId found = expressions_.infer(body);
  const Frame frame = scope_.frame();
  if (!frame.result) return found;
  const Span span = state_.span(state_.last_statement(state_.last_statement(body)));
  const bool fits = require_annotated(state_, frame.result, found, span, result_annotation);
  return fits && !frame.has_return ? found : frame.result;
}

TypeId Closures::infer_lambda(const ast::Lambda& lambda, std::span<const TypeId> expected) {
  std::vector<TypeId> signature = parameter_types(lambda.parameters, expected);
  scope_.enter({.result = lambda.result ? scope_.annotations.resolve(lambda.result) : TypeId()});
  signature.push_back(infer_function(lambda.parameters, signature, lambda.body, lambda.result));
  scope_.leave();
  return state_.types.function(signature);
}

TypeId Closures::infer_capture(const ast::Capture& capture, std::span<const TypeId> expected) {
  const TypeId parameter = expected.empty() ? state_.types.variable() : state_.types.without_variants(expected.front());
  state_.typed.expr_types[capture.hole] = parameter;
  scope_.enter({.kind = FrameKind::Capture});
  const TypeId result = infer_body(capture.call, {});
  scope_.leave();
  return state_.types.function(std::array{parameter, result});
}

TypeId Closures::infer_callback(const Callback& callback, TypeId parameter) {
  const ast::Use& use = *state_.as<ast::Use>(callback.use);
  std::vector<TypeId> signature =
      parameter_types(use.parameters, expected_parameters(parameter, use.parameters.size()));
  scope_.enter({.kind = FrameKind::UseCallback});
  const Scope::Mark mark = scope_.open();
  patterns_.bind_parameters(use.parameters, signature);
  signature.push_back(expressions_.infer_statements(callback.body));
  scope_.close(mark);
  scope_.leave();
  return state_.types.function(signature);
}

}  // namespace xo::check

// Closures: lambdas, captures, and the rest of a block after `use`.
#include <array>

#include "check/coverage/coverage.hpp"
#include "check/infer/inference.hpp"

namespace xo::check {

std::optional<size_t> Inference::closure_arity(ExprId expr) const {
  if (const auto* lambda = state_.as<ast::Lambda>(expr)) return lambda->parameters.size();
  if (state_.as<ast::Capture>(expr) != nullptr) return 1;
  return std::nullopt;
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Lambda& lambda) {
  return infer_lambda(lambda, {});
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Capture& capture) {
  return infer_capture(capture, {});
}

// Its capture has given it a type.
TypeId Inference::infer_node(ExprId id, const ast::Hole& /*hole*/) {
  return typed_.expr_types[id] ? typed_.expr_types[id] : Types::error;
}

// The types for a closure's parameters where a value of the given type is wanted; none if that is not known. If the
// closure cannot fit, they are error types, so that its body adds no errors to that one.
std::vector<TypeId> Inference::expected_parameters(TypeId function, size_t count) {
  function = types_.resolve(function);
  if (types_.is_unknown(function)) return {};
  const std::span<const TypeId> signature = types_.arguments(function);
  if (types_.kind(function) == TypeKind::Function && signature.size() == count + 1) {
    return {signature.begin(), signature.end() - 1};
  }
  std::vector<TypeId> errors(count, Types::error);
  return errors;
}

TypeId Inference::infer_argument(ExprId argument, TypeId parameter) {
  const std::optional<size_t> arity = closure_arity(argument);
  return arity ? infer_closure(argument, expected_parameters(parameter, *arity)) : infer(argument);
}

TypeId Inference::infer_closure(ExprId closure, std::span<const TypeId> expected) {
  const auto* lambda = state_.as<ast::Lambda>(closure);
  const TypeId type =
      lambda != nullptr ? infer_lambda(*lambda, expected) : infer_capture(*state_.as<ast::Capture>(closure), expected);
  return typed_.expr_types[closure] = type;
}

std::vector<TypeId> Inference::parameter_types(std::span<const ast::Parameter> parameters,
                                               std::span<const TypeId> expected) {
  std::vector<TypeId> types;
  types.reserve(parameters.size() + 1);
  for (size_t index = 0; index < parameters.size(); ++index) {
    const ast::Parameter& parameter = parameters[index];
    TypeId type = annotations_.resolve(parameter.annotation);
    if (!expected.empty()) {
      Span span = state_.span(parameter.pattern);
      if (parameter.annotation) span = cover(span, state_.syntax.annotations[parameter.annotation].span);
      if (state_.require(expected[index], type, span) != nullptr) type = Types::error;
    }
    types.push_back(type);
  }
  return types;
}

// Only `use` has parameters that are not plain names. Each of those is like a `let` at the start of the body.
void Inference::bind_parameters(std::span<const ast::Parameter> parameters, std::span<const TypeId> types) {
  begin_patterns();
  for (size_t index = 0; index < parameters.size(); ++index) {
    const PatternId pattern = parameters[index].pattern;
    if (const auto* variable = state_.as<ast::VariablePattern>(pattern))
      bind_variable(pattern, variable->name, types[index]);
  }
  bind_pattern_variables();
  for (size_t index = 0; index < parameters.size(); ++index) {
    const PatternId pattern = parameters[index].pattern;
    if (state_.as<ast::VariablePattern>(pattern) != nullptr || !bind_pattern(pattern, types[index])) continue;
    check_binding_coverage(state_, pattern, state_.span(pattern), BindingKind::Parameter);
  }
}

// Gives the result of the innermost function.
TypeId Inference::infer_body(ExprId body, ast::AnnotationId result_annotation) {
  const TypeId found = infer(body);
  const Frame frame = frames_.back();
  if (!frame.result) return found;
  const Span span = state_.span(state_.last_statement(state_.last_statement(body)));
  const bool fits = require_annotated(frame.result, found, span, result_annotation);
  return fits && !frame.has_return ? found : frame.result;
}

TypeId Inference::infer_lambda(const ast::Lambda& lambda, std::span<const TypeId> expected) {
  std::vector<TypeId> signature = parameter_types(lambda.parameters, expected);
  frames_.push_back({.result = lambda.result ? annotations_.resolve(lambda.result) : TypeId()});
  const ScopeMark mark = open_scope();
  bind_parameters(lambda.parameters, signature);
  signature.push_back(infer_body(lambda.body, lambda.result));
  close_scope(mark);
  frames_.pop_back();
  return types_.function(signature);
}

TypeId Inference::infer_capture(const ast::Capture& capture, std::span<const TypeId> expected) {
  const TypeId parameter = expected.empty() ? types_.variable() : types_.without_variants(expected.front());
  typed_.expr_types[capture.hole] = parameter;
  frames_.push_back({.kind = FrameKind::Capture});
  const TypeId result = infer_body(capture.call, {});
  frames_.pop_back();
  return types_.function(std::array{parameter, result});
}

TypeId Inference::infer_callback(const Callback& callback, std::span<const TypeId> expected) {
  const ast::Use& use = *state_.as<ast::Use>(callback.use);
  std::vector<TypeId> signature = parameter_types(use.parameters, expected);
  frames_.push_back({.kind = FrameKind::UseCallback});
  const ScopeMark mark = open_scope();
  bind_parameters(use.parameters, signature);
  signature.push_back(infer_statements(callback.body));
  close_scope(mark);
  frames_.pop_back();
  return types_.function(signature);
}

}  // namespace xo::check

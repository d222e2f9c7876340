// Lambdas, captures, and the rest of a block after `use`. Their parameters take their types from where they stand.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "check/infer/patterns.hpp"

namespace xo::check {

// A `use`, and the statements after it.
struct Callback {
  ast::ExprId use;
  std::span<const ast::ExprId> body;
};

class Closures {
 public:
  Closures(ModuleState& state, Scope& scope, Patterns& patterns, Expressions& expressions)
      : state_(state), scope_(scope), patterns_(patterns), expressions_(expressions) {}

  // Nothing unless the expression is a Lambda or a Capture.
  std::optional<size_t> arity_of(ast::ExprId expr) const;
  // `expected` has the types of its parameters, or is empty.
  TypeId infer_closure(ast::ExprId closure, std::span<const TypeId> expected);
  // Any expression, in a place that wants the type of `parameter`. The caller unifies the two.
  TypeId infer_argument(ast::ExprId argument, TypeId parameter);
  TypeId infer_callback(const Callback& callback, TypeId parameter);
  // The parameters and the body of the function whose frame is the innermost. Gives its result.
  TypeId infer_function(std::span<const ast::Parameter> parameters, std::span<const TypeId> types, ast::ExprId body,
                        ast::AnnotationId result_annotation);

 private:
  TypeId infer_lambda(const ast::Lambda& lambda, std::span<const TypeId> expected);
  TypeId infer_capture(const ast::Capture& capture, std::span<const TypeId> expected);
  TypeId infer_body(ast::ExprId body, ast::AnnotationId result_annotation);
  std::vector<TypeId> expected_parameters(TypeId function, size_t count) const;
  std::vector<TypeId> parameter_types(std::span<const ast::Parameter> parameters, std::span<const TypeId> expected);

  ModuleState& state_;
  Scope& scope_;
  Patterns& patterns_;
  Expressions& expressions_;
};

}  // namespace xo::check

// Calls, with the implicit argument of a pipeline or of `use`. Arguments are inferred in the order of the parameters.
#pragma once

#include <optional>
#include <span>

#include "check/infer/closures.hpp"
#include "check/infer/guesses.hpp"

namespace xo::check {

class Calls {
 public:
  Calls(ModuleState& state, Guesses& guesses, Closures& closures, Expressions& expressions)
      : state_(state), guesses_(guesses), closures_(closures), expressions_(expressions) {}

  TypeId infer_call(ast::ExprId id);
  TypeId infer_pipeline(const ast::Pipeline& pipeline);
  TypeId infer_use(const Callback& callback);

 private:
  struct Application;

  Application application_of(ast::ExprId expr) const;
  TypeId infer_step(ast::ExprId step, TypeId piped, Span piped_span);
  TypeId infer_callee(const Application& application);
  TypeId apply(const Application& application, TypeId callee);
  std::span<const TypeId> signature_of(const Application& application, TypeId callee);
  std::optional<ArgumentOrder> order_arguments(const Application& application, size_t arity);
  void pass(const Application& application, uint32_t argument, TypeId parameter);
  void pass_piped(const Application& application, TypeId parameter);
  void pass_callback(const Callback& callback, TypeId parameter);

  ModuleState& state_;
  Guesses& guesses_;
  Closures& closures_;
  Expressions& expressions_;
};

}  // namespace xo::check

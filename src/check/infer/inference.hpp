// Infers the types of one module's functions, constants and statements, a recursive group at a time.
//
// This holds what lasts from one expression to the next, and settles it as each group ends. `Expressions` infers the
// bodies.
#pragma once

#include <span>

#include "check/declare/declarations.hpp"
#include "check/infer/expressions.hpp"

namespace xo::check {

class Inference {
 public:
  Inference(ModuleState& state, ValueEntities entities);

  void infer_group(const Group& group);
  // Ends the scope of the variables that its statements bound.
  void forget_last_group() { top_level_bindings_.truncate(earlier_top_level_bindings_); }
  // Settles what any group could have fixed.
  void finish_module(std::span<const Group> groups);

 private:
  void begin_item(const Reference& item, EntityId entity, Frame frame, std::span<const TypeId> type_variables = {});
  void infer_function(uint32_t index);
  void infer_constant(uint32_t index);
  void infer_top_level(std::span<const ast::ExprId> statements);

  ModuleState& state_;
  const ValueEntities entities_;
  Scope scope_;
  // The scope of the top-level statements lasts while functions are inferred between them.
  Bindings top_level_bindings_;
  size_t earlier_top_level_bindings_ = 0;
  Numbers numbers_;
  Generaliser generaliser_;
  ConstraintSolver solver_;
  Expressions expressions_;
};

}  // namespace xo::check

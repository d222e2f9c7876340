// What a name refers to, and its type at one use.
#pragma once

#include <optional>

#include "check/infer/constraints.hpp"
#include "check/infer/generaliser.hpp"
#include "check/infer/guesses.hpp"
#include "check/infer/numbers.hpp"
#include "check/infer/scope.hpp"

namespace xo::check {

class Names {
 public:
  Names(ModuleState& state, Scope& scope, const Guesses& guesses, Numbers& numbers, Generaliser& generaliser,
        ConstraintSolver& solver)
      : state_(state),
        scope_(scope),
        guesses_(guesses),
        numbers_(numbers),
        generaliser_(generaliser),
        solver_(solver) {}

  TypeId infer(ast::ExprId id, const ast::Variable& variable);
  // For `module.member`. Gives nothing if this is a field of a value instead.
  std::optional<TypeId> infer_member(ast::ExprId id, const ast::FieldAccess& access);

 private:
  TypeId use_binding(ast::ExprId id, const Binding& binding);
  TypeId use_declared(ast::ExprId id, const DeclaredValue* value);
  bool check_global_use(ast::ExprId id, GlobalId global);
  TypeId declared_type(const Reference& reference) const;
  bool is_module(Symbol subject, Symbol member) const;

  ModuleState& state_;
  Scope& scope_;
  const Guesses& guesses_;
  Numbers& numbers_;
  Generaliser& generaliser_;
  ConstraintSolver& solver_;
};

}  // namespace xo::check

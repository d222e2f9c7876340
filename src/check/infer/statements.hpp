// Blocks, and the statements that bind or assign variables.
#pragma once

#include <span>

#include "check/infer/calls.hpp"
#include "check/infer/generaliser.hpp"
#include "check/infer/local_functions.hpp"
#include "check/infer/numbers.hpp"

namespace xo::check {

class Statements {
 public:
  Statements(ModuleState& state, Scope& scope, Generaliser& generaliser, Patterns& patterns, Closures& closures,
             Calls& calls, LocalFunctions& local_functions, Expressions& expressions)
      : state_(state),
        scope_(scope),
        generaliser_(generaliser),
        patterns_(patterns),
        closures_(closures),
        calls_(calls),
        local_functions_(local_functions),
        expressions_(expressions) {}

  // In the current scope.
  TypeId infer_all(std::span<const ast::ExprId> statements);
  TypeId infer_use(ast::ExprId id, std::span<const ast::ExprId> rest);
  TypeId infer(const ast::Block& block);
  TypeId infer(ast::ExprId id, const ast::Let& let);
  TypeId infer(const ast::Assign& assign, Numbers& numbers);

 private:
  void check_assignable(ast::ExprId target);

  ModuleState& state_;
  Scope& scope_;
  Generaliser& generaliser_;
  Patterns& patterns_;
  Closures& closures_;
  Calls& calls_;
  LocalFunctions& local_functions_;
  Expressions& expressions_;
};

}  // namespace xo::check

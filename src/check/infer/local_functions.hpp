// Nested functions, which are visible in their whole block, and the functions of handlers.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "check/infer/closures.hpp"

namespace xo::check {

class LocalFunctions {
 public:
  LocalFunctions(ModuleState& state, Scope& scope, Closures& closures, Expressions& expressions)
      : state_(state), scope_(scope), closures_(closures), expressions_(expressions) {}

  // Brings those among a block's statements into scope.
  void declare(std::span<const ast::ExprId> statements);
  TypeId infer(ast::ExprId id, const ast::LocalFunction& function);
  TypeId infer(const ast::Handle& handle);

 private:
  void infer_handler(const ast::Handler& handler, EffectId effect);

  ModuleState& state_;
  Scope& scope_;
  Closures& closures_;
  Expressions& expressions_;
  // Those that the signature of each nested function names.
  std::unordered_map<ast::ExprId, std::vector<TypeId>> type_variables_;
};

}  // namespace xo::check

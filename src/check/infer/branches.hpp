// `case` and `if`, whose branches have one type.
#pragma once

#include "check/infer/guesses.hpp"
#include "check/infer/patterns.hpp"

namespace xo::check {

class Branches {
 public:
  Branches(ModuleState& state, Scope& scope, const Guesses& guesses, Patterns& patterns, Expressions& expressions)
      : state_(state), scope_(scope), guesses_(guesses), patterns_(patterns), expressions_(expressions) {}

  TypeId infer(ast::ExprId id, const ast::Case& match);
  TypeId infer(const ast::If& choice);
  // The block of an `if` or a loop. Unlike any other, it is Nil if it is empty.
  TypeId infer_branch(ast::ExprId body);

 private:
  void check_guard_variables(ast::ExprId guard);
  void join_branch(TypeId result, ast::ExprId body, Span branch, ast::ExprId first_body);

  ModuleState& state_;
  Scope& scope_;
  const Guesses& guesses_;
  Patterns& patterns_;
  Expressions& expressions_;
};

}  // namespace xo::check

#include "check/infer/branches.hpp"

#include <vector>

#include "check/children.hpp"
#include "check/coverage/coverage.hpp"
#include "check/infer/expressions.hpp"

namespace xo::check {

// A function can be part of a literal in a guard, but not an operand.
void Branches::check_guard_variables(ast::ExprId guard) {
  if (std::holds_alternative<FunctionId>(state_.typed.references[guard])) {
    state_.report(Code::FunctionInGuard, state_.span(guard), "a guard cannot use a function").hint =
        "bind it to a variable before the `case`";
  }
  if (state_.as<ast::Operators>(guard) == nullptr && state_.as<ast::Unary>(guard) == nullptr &&
      state_.as<ast::Block>(guard) == nullptr) {
    return;
  }
  std::vector<ast::ExprId> operands;
  add_children(state_.syntax, guard, operands);
  for (const ast::ExprId operand : operands) check_guard_variables(operand);
}

void Branches::join_branch(TypeId result, ast::ExprId body, Span branch, ast::ExprId first_body) {
  Diagnostic* error = state_.require(result, state_.typed.expr_types[body], branch);
  if (error == nullptr || error->code != Code::TypeMismatch) return;
  error->message = "this branch has a different type from those before it";
  if (state_.types.same(result, state_.typed.expr_types[first_body])) {
    state_.relate(*error, state_.span(state_.last_statement(first_body)), "the first branch gives this");
  }
}

TypeId Branches::infer(ast::ExprId id, const ast::Case& match) {
  for (const ast::ExprId subject : match.subjects) expressions_.infer_scoped(subject);
  const TypeId result = state_.types.variable();
  bool patterns_are_sound = true;
  for (const ast::Clause& clause : match.clauses) {
    const Scope::Mark mark = scope_.open();
    if (!patterns_.bind_clause(clause, match.subjects)) patterns_are_sound = false;
    if (clause.guard) {
      expressions_.expect(clause.guard, prelude::bool_type);
      check_guard_variables(clause.guard);
    }
    expressions_.infer_scoped(clause.body);
    join_branch(result, clause.body, clause.span, match.clauses.front().body);
    scope_.close(mark);
  }
  if (patterns_are_sound && !guesses_.is_guessing()) check_case_coverage(state_, match, state_.span(id));
  return result;
}

TypeId Branches::infer_branch(ast::ExprId body) {
  if (!state_.as<ast::Block>(body)->statements.empty()) return expressions_.infer(body);
  return state_.typed.expr_types[body] = state_.simple(prelude::nil_type);
}

TypeId Branches::infer(const ast::If& choice) {
  const TypeId result = choice.otherwise ? state_.types.variable() : state_.simple(prelude::nil_type);
  const auto add_branch = [&](ast::ExprId body) {
    infer_branch(body);
    if (choice.otherwise)
      join_branch(result, body, state_.span(state_.last_statement(body)), choice.branches.front().body);
  };
  for (const ast::IfBranch& branch : choice.branches) {
    expressions_.expect(branch.condition, prelude::bool_type);
    add_branch(branch.body);
  }
  if (choice.otherwise) add_branch(choice.otherwise);
  return result;
}

}  // namespace xo::check

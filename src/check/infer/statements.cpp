#include "check/infer/statements.hpp"

#include "base/text.hpp"
#include "check/coverage/coverage.hpp"
#include "check/infer/expressions.hpp"
#include "check/infer/operators.hpp"
#include "check/limits.hpp"
#include "syntax/places.hpp"

namespace xo::check {

// No statements are like `todo`.
TypeId Statements::infer_all(std::span<const ast::ExprId> statements) {
  TypeId type;
  for (size_t index = 0; index < statements.size(); ++index) {
    const ast::ExprId statement = statements[index];
    if (state_.as<ast::Use>(statement) != nullptr) return infer_use(statement, statements.subspan(index + 1));
    const TypeId found = expressions_.infer(statement);
    if (!type || state_.as<ast::LocalFunction>(statement) == nullptr) type = found;
  }
  return type ? type : state_.types.variable();
}

TypeId Statements::infer_use(ast::ExprId id, std::span<const ast::ExprId> rest) {
  if (scope_.depth() > closure_depth_limit) {
    Diagnostic& error = state_.report(Code::NestingTooDeep, state_.span(id),
                                      concat("more than ", closure_depth_limit, " closures enclose one another here"));
    error.hint = "each `use` starts a closure: move some of them into another function";
    state_.has_unchecked_code = true;
    return Types::error;
  }
  const TypeId type = calls_.infer_use({id, rest});
  return state_.typed.expr_types[id] = type;
}

TypeId Statements::infer(const ast::Block& block) {
  const Scope::Mark mark = scope_.open();
  local_functions_.declare(block.statements);
  const TypeId type = infer_all(block.statements);
  scope_.close(mark);
  return type;
}

TypeId Statements::infer(ast::ExprId id, const ast::Let& let) {
  const bool is_mutable = let.kind == ast::LetKind::Mutable;
  TypeId type = expressions_.infer_scoped(let.value);
  expressions_.infer_message(let.message);
  if (is_mutable) type = state_.types.without_variants(type);
  if (let.annotation) {
    const TypeId annotated = scope_.annotations.resolve(let.annotation);
    const Span span = state_.span(state_.last_statement(let.value));
    if (!require_annotated(state_, annotated, type, span, let.annotation)) type = Types::error;
  }
  if (patterns_.bind(let.pattern, type, let.value)) {
    check_binding_coverage(state_, let.pattern, state_.span(id),
                           let.kind == ast::LetKind::Assert ? BindingKind::LetAssert : BindingKind::Let);
  }
  if (const auto* local = std::get_if<LocalId>(&state_.typed.pattern_references[let.pattern])) {
    state_.typed.locals[*local].is_mutable = is_mutable;
    if (!is_mutable && state_.as<ast::Lambda>(let.value) != nullptr) generaliser_.note_named_lambda(*local);
  }
  return type;
}

void Statements::check_assignable(ast::ExprId target) {
  const ast::ExprId root = ast::root_of(state_.syntax, target);
  // A module's name has no type.
  const Span span = state_.span(state_.typed.expr_types[root] ? root : target);
  if (const auto* index = state_.as<ast::Index>(root)) {
    if (state_.types.is(state_.typed.expr_types[index->subject], prelude::list_type)) {
      state_.report(Code::NotAssignable, span, "a list cannot be changed").hint = "use an `Array`, from `xo/array`";
    }
  } else if (!state_.types.is_error(state_.typed.expr_types[target]) &&
             !state_.is_mutable(state_.typed.references[root])) {
    state_.report(Code::NotAssignable, span, "only a mutable variable can be assigned").hint = "bind it with `let mut`";
  }
}

TypeId Statements::infer(const ast::Assign& assign, Numbers& numbers) {
  const TypeId target = expressions_.infer(assign.target);
  check_assignable(assign.target);
  const Operand value{closures_.infer_argument(assign.value, target), state_.span(state_.last_statement(assign.value))};
  if (assign.op) {
    apply_operator(state_, {*assign.op, assign.op_span}, {target, state_.span(assign.target)}, value, numbers);
  } else {
    state_.require(target, value.type, value.span);
  }
  return state_.simple(prelude::nil_type);
}

}  // namespace xo::check

// Blocks, their statements, and `case`.
#include "base/text.hpp"
#include "check/children.hpp"
#include "check/coverage/coverage.hpp"
#include "check/infer/inference.hpp"
#include "check/limits.hpp"

namespace xo::check {

// No statements are like `todo`.
TypeId Inference::infer_statements(Statements statements) {
  TypeId type;
  for (size_t index = 0; index < statements.size(); ++index) {
    const ExprId statement = statements[index];
    if (state_.as<ast::Use>(statement) != nullptr) return infer_use(statement, statements.subspan(index + 1));
    const TypeId found = infer(statement);
    if (!type || state_.as<ast::LocalFunction>(statement) == nullptr) type = found;
  }
  return type ? type : types_.variable();
}

TypeId Inference::infer_use(ExprId id, Statements rest) {
  if (frames_.size() > closure_depth_limit) {
    Diagnostic& error = state_.report(Code::NestingTooDeep, state_.span(id),
                                      concat("more than ", closure_depth_limit, " closures enclose one another here"));
    error.hint = "each `use` starts a closure: move some of them into another function";
    state_.has_unchecked_code = true;
    return Types::error;
  }
  Application application = application_of(state_.as<ast::Use>(id)->call);
  application.callback = {id, rest};
  const TypeId type = apply(application, infer_callee(application));
  return typed_.expr_types[id] = type;
}

TypeId Inference::infer_node(ExprId id, const ast::Use& /*use*/) {
  return infer_use(id, {});
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Block& block) {
  const ScopeMark mark = open_scope();
  declare_local_functions(block.statements);
  const TypeId type = infer_statements(block.statements);
  close_scope(mark);
  return type;
}

TypeId Inference::infer_node(ExprId id, const ast::Let& let) {
  const bool is_mutable = let.kind == ast::LetKind::Mutable;
  TypeId type = infer_scoped(let.value);
  infer_message(let.message);
  if (is_mutable) type = types_.without_variants(type);
  if (let.annotation) {
    const TypeId annotated = annotations_.resolve(let.annotation);
    const Span span = state_.span(state_.last_statement(let.value));
    if (!require_annotated(annotated, type, span, let.annotation)) type = Types::error;
  }
  if (bind_pattern(let.pattern, type, let.value)) {
    check_binding_coverage(state_, let.pattern, state_.span(id),
                           let.kind == ast::LetKind::Assert ? BindingKind::LetAssert : BindingKind::Let);
  }
  if (const auto* local = std::get_if<LocalId>(&typed_.pattern_references[let.pattern])) {
    typed_.locals[*local].is_mutable = is_mutable;
    if (!is_mutable && state_.as<ast::Lambda>(let.value) != nullptr) named_lambdas_.push_back(*local);
  }
  return type;
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Assert& assertion) {
  expect(assertion.condition, prelude::bool_type);
  infer_message(assertion.message);
  return simple(prelude::nil_type);
}

// Tells whether the patterns are free of errors.
bool Inference::infer_clause_patterns(const ast::Clause& clause, Statements subjects) {
  const size_t errors_before = state_.error_count;
  begin_patterns();
  for (const std::vector<PatternId>& patterns : clause.alternatives) {
    const bool fits = patterns.size() == subjects.size();
    if (!fits) {
      state_
          .report(Code::WrongPatternCount, cover(state_.span(patterns.front()), state_.span(patterns.back())),
                  concat("this clause has ", count_of(patterns.size(), "pattern"), " for ",
                         count_of(subjects.size(), "subject")))
          .hint = "write one pattern for each subject, with commas between them";
    }
    for (size_t index = 0; index < patterns.size(); ++index) {
      check_pattern(patterns[index], fits ? typed_.expr_types[subjects[index]] : Types::error);
    }
    if (state_.error_count == errors_before) report_unbound_variable(clause.span);
    ++alternative_;
  }
  const bool is_sound = state_.error_count == errors_before;
  for (size_t index = 0; index < subjects.size(); ++index) {
    std::optional<uint32_t> variant = matched_variant(clause.alternatives.front(), index);
    for (const std::vector<PatternId>& patterns : clause.alternatives) {
      if (matched_variant(patterns, index) != variant) variant.reset();
    }
    narrow(subjects[index], variant);
  }
  bind_pattern_variables();
  return is_sound;
}

// A function can be part of a literal in a guard, but not an operand.
void Inference::check_guard_variables(ExprId guard) {
  if (std::holds_alternative<FunctionId>(typed_.references[guard])) {
    state_.report(Code::FunctionInGuard, state_.span(guard), "a guard cannot use a function").hint =
        "bind it to a variable before the `case`";
  }
  if (state_.as<ast::Operators>(guard) == nullptr && state_.as<ast::Unary>(guard) == nullptr &&
      state_.as<ast::Block>(guard) == nullptr) {
    return;
  }
  std::vector<ExprId> operands;
  add_children(state_.syntax, guard, operands);
  for (const ExprId operand : operands) check_guard_variables(operand);
}

void Inference::join_branch(TypeId result, ExprId body, Span branch, ExprId first_body) {
  Diagnostic* error = state_.require(result, typed_.expr_types[body], branch);
  if (error == nullptr || error->code != Code::TypeMismatch) return;
  error->message = "this branch has a different type from those before it";
  if (types_.same(result, typed_.expr_types[first_body])) {
    state_.relate(*error, state_.span(state_.last_statement(first_body)), "the first branch gives this");
  }
}

TypeId Inference::infer_node(ExprId id, const ast::Case& match) {
  for (const ExprId subject : match.subjects) infer_scoped(subject);
  const TypeId result = types_.variable();
  bool patterns_are_sound = true;
  for (const ast::Clause& clause : match.clauses) {
    const ScopeMark mark = open_scope();
    if (!infer_clause_patterns(clause, match.subjects)) patterns_are_sound = false;
    if (clause.guard) {
      expect(clause.guard, prelude::bool_type);
      check_guard_variables(clause.guard);
    }
    infer_scoped(clause.body);
    join_branch(result, clause.body, clause.span, match.clauses.front().body);
    close_scope(mark);
  }
  if (patterns_are_sound && !is_guessing_) check_case_coverage(state_, match, state_.span(id));
  return result;
}

}  // namespace xo::check

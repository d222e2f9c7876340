#include "check/infer/expressions.hpp"

#include <optional>

#include "base/overloaded.hpp"
#include "check/infer/operators.hpp"

namespace xo::check {

Expressions::Expressions(ModuleState& state, Scope& scope, Numbers& numbers, Generaliser& generaliser,
                         ConstraintSolver& solver)
    : state_(state),
      scope_(scope),
      numbers_(numbers),
      guesses_(state),
      names_(state, scope, guesses_, numbers, generaliser, solver),
      collections_(state, *this),
      records_(state, scope, *this),
      patterns_(state, scope, numbers, *this),
      closures_(state, scope, patterns_, *this),
      calls_(state, guesses_, closures_, *this),
      local_functions_(state, scope, closures_, *this),
      statements_(state, scope, generaliser, patterns_, closures_, calls_, local_functions_, *this),
      branches_(state, scope, guesses_, patterns_, *this),
      control_(state, scope, numbers, patterns_, branches_, *this) {}

TypeId Expressions::infer(ast::ExprId id) {
  const TypeId type = std::visit(
      Overloaded{
          [](const ast::Invalid&) { return Types::error; },
          [&](const ast::IntLiteral&) { return numbers_.fresh(Numeric::Integer); },
          [&](const ast::FloatLiteral&) { return numbers_.fresh(Numeric::Floating); },
          [&](const ast::StringLiteral&) { return state_.simple(prelude::string_type); },
          [&](const ast::Unary& unary) { return infer_unary(unary); },
          [&](const ast::Operators& run) { return infer_operators(run); },
          [&](const ast::Panic& panic) { return infer_failure(panic.message); },
          [&](const ast::Todo& todo) { return infer_failure(todo.message); },
          [&](const ast::Assert& assertion) { return infer_assert(assertion); },
          [&](const ast::Echo& echo) { return infer_echo(id, echo); },
          [&](const ast::Variable& variable) { return names_.infer(id, variable); },
          [&](const ast::FieldAccess& access) {
            const std::optional<TypeId> member = names_.infer_member(id, access);
            return member ? *member : records_.infer(id, access);
          },
          [&](const ast::RecordUpdate& update) { return records_.infer(id, update); },
          [&](const ast::Tuple& tuple) { return collections_.infer(tuple); },
          [&](const ast::List& list) { return collections_.infer(list); },
          [&](const ast::BitArray& bits) { return collections_.infer(bits); },
          [&](const ast::TupleIndex& index) { return collections_.infer(id, index); },
          [&](const ast::Index& index) { return collections_.infer(index); },
          [&](const ast::Call&) { return calls_.infer_call(id); },
          [&](const ast::Pipeline& pipeline) { return calls_.infer_pipeline(pipeline); },
          [&](const ast::Lambda&) { return closures_.infer_closure(id, {}); },
          [&](const ast::Capture&) { return closures_.infer_closure(id, {}); },
          // Its capture has given it a type.
          [&](const ast::Hole&) { return state_.typed.expr_types[id] ? state_.typed.expr_types[id] : Types::error; },
          [&](const ast::LocalFunction& function) { return local_functions_.infer(id, function); },
          [&](const ast::Handle& handle) { return local_functions_.infer(handle); },
          [&](const ast::Block& block) { return statements_.infer(block); },
          [&](const ast::Use&) { return statements_.infer_use(id, {}); },
          [&](const ast::Let& let) { return statements_.infer(id, let); },
          [&](const ast::Assign& assign) { return statements_.infer(assign, numbers_); },
          [&](const ast::Case& match) { return branches_.infer(id, match); },
          [&](const ast::If& choice) { return branches_.infer(choice); },
          [&](const ast::Loop& loop) { return control_.infer(loop); },
          [&](const ast::For& loop) { return control_.infer(loop); },
          [&](const ast::Break&) { return control_.infer_break(id); },
          [&](const ast::Continue&) { return control_.infer_continue(id); },
          [&](const ast::Return& exit) { return control_.infer(id, exit); },
          [&](const ast::Try& attempt) { return control_.infer(id, attempt); },
      },
      state_.syntax.exprs[id].node);
  return state_.typed.expr_types[id] = type;
}

TypeId Expressions::infer_scoped(ast::ExprId expr) {
  const Scope::Mark mark = scope_.open();
  const TypeId type = infer(expr);
  scope_.close(mark);
  return type;
}

Diagnostic* Expressions::expect(ast::ExprId expr, DefinitionId type) {
  return state_.require(state_.simple(type), infer(expr), state_.span(expr));
}

void Expressions::infer_message(ast::ExprId message) {
  if (message) expect(message, prelude::string_type);
}

TypeId Expressions::infer_segment_options(ast::SegmentId id, SegmentPlace place) {
  const ast::Segment& segment = state_.syntax.segments[id];
  for (const ast::SegmentOption& option : segment.options) {
    if (option.argument) expect(option.argument, prelude::int_type);
  }
  const std::optional<SegmentLayout> layout = read_segment_options(state_, segment, place);
  if (!layout) return Types::error;
  state_.typed.segments[id] = *layout;
  return state_.simple(segment_type(layout->kind));
}

TypeId Expressions::infer_unary(const ast::Unary& unary) {
  const bool negates = unary.op == ast::UnaryOperator::Negate;
  const TypeId type = negates ? numbers_.fresh(Numeric::Integer) : state_.simple(prelude::bool_type);
  Diagnostic* error = state_.require(type, infer(unary.operand), state_.span(unary.operand));
  if (error == nullptr) return type;
  if (negates && state_.types.is(state_.typed.expr_types[unary.operand], prelude::float_type)) {
    error->hint = "`float.negate` negates a Float";
  }
  return Types::error;
}

TypeId Expressions::infer_operators(const ast::Operators& run) {
  // In a comparison of two values, either could be the wrong one as a whole.
  const bool is_equality =
      run.rest.front().op == ast::BinaryOperator::Equal || run.rest.front().op == ast::BinaryOperator::NotEqual;
  const auto operand = [&](ast::ExprId expr) {
    return Operand{infer(expr), state_.span(is_equality ? expr : state_.last_statement(expr))};
  };
  Operand left = operand(run.first);
  for (const ast::Operation& operation : run.rest) {
    const Operand right = operand(operation.operand);
    left = {apply_operator(state_, operation, left, right, numbers_),
            cover(state_.span(run.first), state_.span(operation.operand))};
  }
  return left.type;
}

TypeId Expressions::infer_echo(ast::ExprId id, const ast::Echo& echo) {
  const TypeId type = echo.value ? infer(echo.value) : Types::error;
  if (!echo.value) {
    state_.report(Code::EchoWithoutValue, state_.span(id), "`echo` needs a value to show").hint =
        "write one after it, or pipe one into it";
  }
  infer_message(echo.message);
  return type;
}

TypeId Expressions::infer_failure(ast::ExprId message) {
  infer_message(message);
  return state_.types.variable();
}

TypeId Expressions::infer_assert(const ast::Assert& assertion) {
  expect(assertion.condition, prelude::bool_type);
  infer_message(assertion.message);
  return state_.simple(prelude::nil_type);
}

}  // namespace xo::check

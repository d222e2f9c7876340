#include "check/infer/control.hpp"

#include <utility>

#include "base/text.hpp"
#include "check/coverage/coverage.hpp"
#include "check/infer/expressions.hpp"
#include "check/infer/sequences.hpp"

namespace xo::check {

// Tells whether the body has a `break` for this loop.
bool Control::infer_loop_body(ast::ExprId body) {
  const bool was_in_loop = std::exchange(scope_.frame().is_in_loop, true);
  const bool had_break = std::exchange(scope_.frame().has_break, false);
  branches_.infer_branch(body);
  scope_.frame().is_in_loop = was_in_loop;
  return std::exchange(scope_.frame().has_break, had_break);
}

TypeId Control::infer(const ast::Loop& loop) {
  if (loop.condition) expressions_.expect(loop.condition, prelude::bool_type);
  const bool has_break = infer_loop_body(loop.body);
  return loop.condition || has_break ? state_.simple(prelude::nil_type) : state_.types.variable();
}

TypeId Control::infer(const ast::For& loop) {
  const TypeId element = loop.last ? numbers_.fresh(Numeric::Integer)
                                   : element_type(state_, loop.subject, expressions_.infer(loop.subject), Access::Loop);
  if (loop.last) {
    for (const ast::ExprId bound : {loop.subject, loop.last})
      state_.require(element, expressions_.infer(bound), state_.span(bound));
  }
  const Scope::Mark mark = scope_.open();
  if (patterns_.bind(loop.pattern, element)) {
    check_binding_coverage(state_, loop.pattern, state_.span(loop.pattern), BindingKind::Parameter);
  }
  infer_loop_body(loop.body);
  scope_.close(mark);
  return state_.simple(prelude::nil_type);
}

void Control::check_in_loop(ast::ExprId id, std::string_view keyword) {
  if (scope_.frame().is_in_loop) return;
  const bool is_in_closure = scope_.has_loop_in_any_frame();
  Diagnostic& error =
      state_.report(Code::OutsideLoop, state_.span(id),
                    concat('`', keyword, is_in_closure ? "` cannot leave a closure" : "` is not inside a loop"));
  if (is_in_closure) error.hint = "use a `for` loop in place of the closure, or leave only the closure with `return`";
  if (is_in_closure && scope_.frame().kind == FrameKind::UseCallback) {
    error.notes.emplace_back("The rest of a block after `use` is a closure.");
  }
}

TypeId Control::infer_break(ast::ExprId id) {
  check_in_loop(id, "break");
  scope_.frame().has_break = true;
  return state_.types.variable();
}

TypeId Control::infer_continue(ast::ExprId id) {
  check_in_loop(id, "continue");
  return state_.types.variable();
}

// Gives the error if the function cannot return the value.
Diagnostic* Control::leave_function(ast::ExprId id, std::string_view form, TypeId value, Span span) {
  Frame& frame = scope_.frame();
  const auto refuse = [&](std::string_view why) -> Diagnostic& {
    return state_.report(Code::MisplacedReturn, state_.span(id), concat('`', form, "` ", why));
  };
  if (frame.kind == FrameKind::UseCallback) {
    refuse("cannot follow `use`")
        .notes.emplace_back("The rest of the block is a callback, so this would leave only that.");
  } else if (frame.kind == FrameKind::Capture) {
    refuse("cannot be inside a function capture")
        .notes.emplace_back("The call with `_` is a closure, so this would leave only that.");
  } else if (frame.kind == FrameKind::Constant || (frame.kind == FrameKind::TopLevel && form == "?")) {
    refuse("is not inside a function");
  } else {
    if (!frame.result) frame.result = state_.types.variable();
    frame.has_return = true;
    return state_.require(frame.result, value, span);
  }
  return nullptr;
}

TypeId Control::infer(ast::ExprId id, const ast::Return& exit) {
  const TypeId value = exit.value ? expressions_.infer(exit.value) : state_.simple(prelude::nil_type);
  Diagnostic* error = leave_function(id, "return", value, state_.span(exit.value ? exit.value : id));
  if (error != nullptr && scope_.frame().kind == FrameKind::TopLevel)
    error->hint = "at the top level, `return` gives the exit status, as in `return 0`";
  return state_.types.variable();
}

TypeId Control::infer(ast::ExprId id, const ast::Try& attempt) {
  const TypeId subject = state_.types.resolve(expressions_.infer(attempt.subject));
  const Span span = state_.span(attempt.subject);
  if (!state_.types.is(subject, prelude::result_type) && !state_.environment.is(subject, Known::Option)) {
    if (state_.types.is_unknown(subject)) {
      state_.report_unknown_subject(span, "unwrap");
    } else if (subject != Types::error) {
      state_.report(Code::NotAResult, span,
                    concat("`?` takes a `Result` or an `Option`, and this is ", state_.quote(subject)));
    }
    return Types::error;
  }
  // What is returned is the same failure, of a type with any other success.
  std::vector<TypeId> arguments(std::from_range, state_.types.arguments(subject));
  const TypeId success = std::exchange(arguments.front(), state_.types.variable());
  if (Diagnostic* error =
          leave_function(id, "?", state_.types.named(state_.types.definition(subject), arguments), state_.span(id))) {
    error->message = "the function cannot return the failure that this `?` passes on";
    error->hint = "convert it first, as with `result.map_error`, `result.replace_error` or `option.to_result`";
  }
  return success;
}

}  // namespace xo::check

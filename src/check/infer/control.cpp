// Assignment, `if`, loops, early exits and indexing.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/coverage/coverage.hpp"
#include "check/infer/inference.hpp"

namespace xo::check {

TypeId Inference::infer_node(ExprId /*id*/, const ast::Assign& assign) {
  const TypeId target = infer(assign.target);
  const Span span = state_.span(assign.target);
  if (const auto* index = state_.as<ast::Index>(assign.target)) {
    if (types_.is(typed_.expr_types[index->subject], prelude::list_type)) {
      state_.report(Code::NotAssignable, span, "a list cannot be changed").hint = "use an `Array`, from `xo/array`";
    }
  } else if (!types_.is_error(target) && !is_mutable(typed_.references[assign.target])) {
    state_.report(Code::NotAssignable, span, "only a mutable variable can be assigned").hint = "bind it with `let mut`";
  }
  state_.require(target, infer_argument(assign.value, target), state_.span(state_.last_statement(assign.value)));
  return simple(prelude::nil_type);
}

// The block of an `if` or a loop. Unlike any other, it is Nil if it is empty.
TypeId Inference::infer_branch(ExprId body) {
  if (!state_.as<ast::Block>(body)->statements.empty()) return infer(body);
  return typed_.expr_types[body] = simple(prelude::nil_type);
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::If& choice) {
  const TypeId result = choice.otherwise ? types_.variable() : simple(prelude::nil_type);
  const auto add_branch = [&](ExprId body) {
    infer_branch(body);
    if (choice.otherwise)
      join_branch(result, body, state_.span(state_.last_statement(body)), choice.branches.front().body);
  };
  for (const ast::IfBranch& branch : choice.branches) {
    expect(branch.condition, prelude::bool_type);
    add_branch(branch.body);
  }
  if (choice.otherwise) add_branch(choice.otherwise);
  return result;
}

// Tells whether the body has a `break` for this loop.
bool Inference::infer_loop_body(ExprId body) {
  const bool was_in_loop = std::exchange(frames_.back().is_in_loop, true);
  const bool had_break = std::exchange(frames_.back().has_break, false);
  infer_branch(body);
  frames_.back().is_in_loop = was_in_loop;
  return std::exchange(frames_.back().has_break, had_break);
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Loop& loop) {
  if (loop.condition) expect(loop.condition, prelude::bool_type);
  const bool has_break = infer_loop_body(loop.body);
  return loop.condition || has_break ? simple(prelude::nil_type) : types_.variable();
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::For& loop) {
  const TypeId element = loop.last ? number(Numeric::Integer) : element_type(loop.subject, false);
  if (loop.last) {
    for (const ExprId bound : {loop.subject, loop.last}) state_.require(element, infer(bound), state_.span(bound));
  }
  const ScopeMark mark = open_scope();
  if (bind_pattern(loop.pattern, element)) {
    check_binding_coverage(state_, loop.pattern, state_.span(loop.pattern), BindingKind::Parameter);
  }
  infer_loop_body(loop.body);
  close_scope(mark);
  return simple(prelude::nil_type);
}

void Inference::check_in_loop(ExprId id, std::string_view keyword) {
  if (frames_.back().is_in_loop) return;
  const bool is_in_closure = std::ranges::any_of(frames_, &Frame::is_in_loop);
  Diagnostic& error =
      state_.report(Code::OutsideLoop, state_.span(id),
                    concat('`', keyword, is_in_closure ? "` cannot leave a closure" : "` is not inside a loop"));
  if (is_in_closure) error.hint = "use a `for` loop in place of the closure, or leave only the closure with `return`";
  if (is_in_closure && frames_.back().kind == FrameKind::UseCallback) {
    error.notes.emplace_back("The rest of a block after `use` is a closure.");
  }
}

TypeId Inference::infer_node(ExprId id, const ast::Break& /*exit*/) {
  check_in_loop(id, "break");
  frames_.back().has_break = true;
  return types_.variable();
}

TypeId Inference::infer_node(ExprId id, const ast::Continue& /*exit*/) {
  check_in_loop(id, "continue");
  return types_.variable();
}

// Gives the error if the function cannot return the value.
Diagnostic* Inference::leave_function(ExprId id, std::string_view form, TypeId value, Span span) {
  Frame& frame = frames_.back();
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
    if (!frame.result) frame.result = types_.variable();
    frame.has_return = true;
    return state_.require(frame.result, value, span);
  }
  return nullptr;
}

TypeId Inference::infer_node(ExprId id, const ast::Return& exit) {
  const TypeId value = exit.value ? infer(exit.value) : simple(prelude::nil_type);
  Diagnostic* error = leave_function(id, "return", value, state_.span(exit.value ? exit.value : id));
  if (error != nullptr && frames_.back().kind == FrameKind::TopLevel)
    error->hint = "at the top level, `return` gives the exit status, as in `return 0`";
  return types_.variable();
}

TypeId Inference::infer_node(ExprId id, const ast::Try& attempt) {
  const TypeId subject = types_.resolve(infer(attempt.subject));
  const Span span = state_.span(attempt.subject);
  if (!types_.is(subject, prelude::result_type) && !state_.environment.is(subject, Known::Option)) {
    if (types_.is_unknown(subject)) {
      state_.report_unknown_subject(span, "unwrap");
    } else if (subject != Types::error) {
      state_.report(Code::NotAResult, span,
                    concat("`?` takes a `Result` or an `Option`, and this is ", state_.quote(subject)));
    }
    return Types::error;
  }
  // What is returned is the same failure, of a type with any other success.
  std::vector<TypeId> arguments(std::from_range, types_.arguments(subject));
  const TypeId success = std::exchange(arguments.front(), types_.variable());
  if (Diagnostic* error =
          leave_function(id, "?", types_.named(types_.definition(subject), arguments), state_.span(id))) {
    error->message = "the function cannot return the failure that this `?` passes on";
    error->hint = "convert it first, as with `result.map_error`, `result.replace_error` or `option.to_result`";
  }
  return success;
}

// Infers the subject of `for` or of an index, and gives the type of what it holds.
TypeId Inference::element_type(ExprId subject, bool is_indexed) {
  const TypeId type = types_.resolve(infer(subject));
  if (types_.is(type, prelude::list_type) || state_.environment.is(type, Known::Array)) {
    return types_.arguments(type).front();
  }
  if (is_indexed && state_.environment.is(type, Known::Bytes)) return simple(prelude::int_type);
  if (types_.is_unknown(type)) {
    state_.report_unknown_subject(state_.span(subject), is_indexed ? "index" : "loop over");
  } else if (type != Types::error) {
    state_
        .report(Code::NotASequence, state_.span(subject),
                concat(is_indexed ? "cannot index " : "cannot loop over ", state_.quote(type)))
        .hint = is_indexed ? "`[ ]` takes an `Array`, `Bytes` or a `List`"
                           : "`for` takes a `List`, an `Array` or a range such as `1..10`";
  }
  return Types::error;
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Index& index) {
  const TypeId element = element_type(index.subject, true);
  expect(index.index, prelude::int_type);
  return element;
}

}  // namespace xo::check

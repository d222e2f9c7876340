#include "check/infer/calls.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"
#include "check/infer/expressions.hpp"
#include "check/infer/labels.hpp"

namespace xo::check {

// A call with its implicit argument, if it has one.
struct Calls::Application {
  // None if the implicit argument is the only one, and no call is written.
  ast::ExprId call;
  ast::ExprId callee;
  Span span;
  std::span<const ast::Argument> arguments;
  TypeId piped;
  // Where the piped value is blamed for having the wrong type.
  Span piped_span;
  std::optional<Callback> callback;

  size_t arity() const { return arguments.size() + (piped || callback ? 1 : 0); }
};

Calls::Application Calls::application_of(ast::ExprId expr) const {
  const auto* call = state_.as<ast::Call>(expr);
  if (call == nullptr) return {.callee = expr, .span = state_.span(expr)};
  return {.call = expr, .callee = call->callee, .span = state_.span(expr), .arguments = call->arguments};
}

TypeId Calls::infer_call(ast::ExprId id) {
  const Application application = application_of(id);
  return apply(application, infer_callee(application));
}

TypeId Calls::infer_pipeline(const ast::Pipeline& pipeline) {
  TypeId value = expressions_.infer(pipeline.first);
  ast::ExprId previous = pipeline.first;
  for (const ast::ExprId step : pipeline.steps)
    value = infer_step(step, value, state_.span(std::exchange(previous, step)));
  return value;
}

TypeId Calls::infer_use(const Callback& callback) {
  Application application = application_of(state_.as<ast::Use>(callback.use)->call);
  application.callback = callback;
  return apply(application, infer_callee(application));
}

TypeId Calls::infer_step(ast::ExprId step, TypeId piped, Span piped_span) {
  if (const auto* echo = state_.as<ast::Echo>(step); echo != nullptr && !echo->value) {
    expressions_.infer_message(echo->message);
    state_.typed.expr_types[step] = state_.types.function(std::array{piped, piped});
    return piped;
  }
  const Application to_step{.callee = step, .span = state_.span(step), .piped = piped, .piped_span = piped_span};
  if (closures_.arity_of(step)) return apply(to_step, infer_callee(to_step));

  Application application = application_of(step);
  const TypeId callee = state_.types.resolve(expressions_.infer(application.callee));
  if (application.call && state_.types.kind(callee) == TypeKind::Function &&
      state_.types.arguments(callee).size() == application.arguments.size() + 1) {
    const TypeId returned = state_.types.resolve(apply(application, callee));
    if (state_.types.kind(returned) != TypeKind::Function && !state_.types.is_unknown(returned) &&
        returned != Types::error) {
      Diagnostic& error = state_.report(Code::WrongArity, to_step.span, "this call has no room for the piped value");
      error.label = "every parameter has an argument already";
      return Types::error;
    }
    state_.report(Code::PipeIntoResult, to_step.span, "piping into the function that a call returns is deprecated")
        .hint = "add `()` after the call";
    return apply(to_step, returned);
  }
  application.piped = piped;
  application.piped_span = application.call ? piped_span : application.span;
  const TypeId result = apply(application, callee);
  return application.call ? result : state_.types.without_variants(result);
}

// A closure that is called at once learns its parameters' types from the arguments.
TypeId Calls::infer_callee(const Application& application) {
  if (closures_.arity_of(application.callee) != application.arity()) return expressions_.infer(application.callee);
  std::vector<TypeId> expected;
  if (application.piped) expected.push_back(application.piped);
  for (const ast::Argument& argument : application.arguments)
    expected.push_back(guesses_.guess([&] { return expressions_.infer(argument.value); }));
  if (application.callback) expected.push_back(state_.types.variable());
  return closures_.infer_closure(application.callee, expected);
}

// The parameters and the result; nothing if the callee is no function.
std::span<const TypeId> Calls::signature_of(const Application& application, TypeId callee) {
  if (state_.types.is_unknown(callee)) {
    std::vector<TypeId> signature(application.arity() + 1);
    for (TypeId& part : signature) part = state_.types.variable();
    state_.types.unify(callee, state_.types.function(signature));
  }
  callee = state_.types.resolve(callee);
  if (state_.types.kind(callee) == TypeKind::Function) return state_.types.arguments(callee);
  if (callee == Types::error) return {};
  Diagnostic& error = state_.report(Code::NotAFunction, state_.span(application.callee),
                                    concat("this is not a function: its type is ", state_.quote(callee)));
  const Reference& reference = state_.typed.references[application.callee];
  const auto* local = std::get_if<LocalId>(&reference);
  if (local != nullptr && state_.names.values.find(state_.typed.locals[*local].name) != nullptr) {
    error.hint = "a variable hides the top-level definition of this name";
  } else if (std::holds_alternative<Constructor>(reference)) {
    error.hint = "a constructor without fields is written without brackets";
  } else if (application.callback) {
    error.hint = "the right side of `use` is a function whose last parameter is a callback";
  }
  return {};
}

std::optional<ArgumentOrder> Calls::order_arguments(const Application& application, size_t arity) {
  Arrangement wanted{.span = application.span, .arity = arity};
  const Reference& reference = state_.typed.references[application.callee];
  std::vector<Symbol> local_labels;
  if (const auto* id = std::get_if<FunctionId>(&reference)) {
    wanted.name = state_.environment.syntax_of(*id).name.symbol;
    wanted.labels = state_.environment.functions[*id].labels;
  } else if (const auto* local = std::get_if<LocalId>(&reference);
             local != nullptr && state_.typed.locals[*local].function) {
    for (const ast::Parameter& parameter : state_.as<ast::Lambda>(state_.typed.locals[*local].function)->parameters)
      local_labels.push_back(parameter.label.symbol);
    wanted.name = state_.typed.locals[*local].name;
    wanted.labels = local_labels;
  } else if (const auto* constructor = std::get_if<Constructor>(&reference)) {
    wanted.name = state_.program.definitions[constructor->definition].variants[constructor->variant].name;
    wanted.labels = state_.environment.details(*constructor).labels;
  }
  std::vector<Supplied> supplied;
  supplied.reserve(application.arity());
  if (application.piped) supplied.push_back({.index = piped_argument});
  for (uint32_t index = 0; index < application.arguments.size(); ++index) {
    const auto& [label, value] = application.arguments[index];
    supplied.push_back({label, label ? cover(label.span, state_.span(value)) : state_.span(value), index});
  }
  if (application.callback) supplied.push_back({.index = callback_argument});
  return arrange(state_, wanted, supplied);
}

TypeId Calls::apply(const Application& application, TypeId callee) {
  const std::span<const TypeId> signature = signature_of(application, callee);
  std::optional<ArgumentOrder> order;
  if (!signature.empty()) order = order_arguments(application, signature.size() - 1);
  if (order) {
    for (size_t index = 0; index < order->size(); ++index) pass(application, (*order)[index], signature[index]);
  } else {
    for (const ast::Argument& argument : application.arguments) closures_.infer_argument(argument.value, Types::error);
    if (application.callback) pass_callback(*application.callback, Types::error);
  }
  const TypeId result = order ? signature.back() : Types::error;
  if (application.call) {
    state_.typed.expr_types[application.call] = result;
    if (order) state_.typed.argument_orders[application.call] = std::move(*order);
  }
  return result;
}

void Calls::pass(const Application& application, uint32_t argument, TypeId parameter) {
  if (argument == piped_argument) {
    pass_piped(application, parameter);
  } else if (argument == callback_argument && application.callback) {
    pass_callback(*application.callback, parameter);
  } else {
    const ast::ExprId value = application.arguments[argument].value;
    const TypeId found = closures_.infer_argument(value, parameter);
    // No Int could hold this literal, which leaves one type to convert it from.
    const auto* literal = state_.as<ast::IntLiteral>(value);
    if (literal != nullptr && literal->fits_unsigned &&
        std::holds_alternative<Conversion>(state_.typed.references[application.callee]))
      state_.types.unify(found, state_.simple(prelude::u64_type));
    if (state_.require(parameter, found, state_.span(value)) != nullptr) state_.types.unify(parameter, Types::error);
  }
}

void Calls::pass_piped(const Application& application, TypeId parameter) {
  Diagnostic* error = state_.require(parameter, application.piped, application.piped_span);
  if (error == nullptr) return;
  state_.types.unify(parameter, Types::error);
  if (error->code != Code::TypeMismatch) return;
  error->message = "the piped value has the wrong type";
  if (application.piped_span.begin != application.span.begin) {
    state_.relate(*error, state_.span(application.callee), "piped into this");
  }
}

void Calls::pass_callback(const Callback& callback, TypeId parameter) {
  const ast::Use& use = *state_.as<ast::Use>(callback.use);
  const TypeId found = closures_.infer_callback(callback, parameter);
  const TypeId wanted = state_.types.resolve(parameter);
  if (wanted == Types::error || state_.types.is_unknown(wanted)) {
    state_.require(wanted, found, state_.span(callback.use));
    return;
  }
  if (state_.types.kind(wanted) != TypeKind::Function) {
    state_.report(Code::UseWithoutCallback, state_.span(use.call), "this function does not take a callback").label =
        concat("`use` would pass one where ", state_.quote(wanted), " is expected");
    return;
  }
  const std::span<const TypeId> signature = state_.types.arguments(wanted);
  if (signature.size() != use.parameters.size() + 1) {
    Diagnostic& error = state_.report(Code::UseCallbackArity, state_.span(use.call),
                                      concat("the callback is given ", count_of(signature.size() - 1, "argument"),
                                             ", but `use` binds ", use.parameters.size()));
    error.notes.push_back(concat("The callback's type is ", state_.quote(wanted), '.'));
    return;
  }
  const ast::ExprId last = callback.body.empty() ? callback.use : state_.last_statement(callback.body);
  if (Diagnostic* error = state_.require(signature.back(), state_.types.arguments(found).back(), state_.span(last))) {
    state_.relate(*error, state_.span(callback.use), "the value is the result of this callback");
  }
}

}  // namespace xo::check

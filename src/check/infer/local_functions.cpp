#include "check/infer/local_functions.hpp"

#include <algorithm>
#include <optional>

#include "check/declare/declaring.hpp"
#include "check/declare/lookup.hpp"
#include "check/declare/traits.hpp"
#include "check/infer/expressions.hpp"

namespace xo::check {

// A use before the declaration knows only what the annotations say.
void LocalFunctions::declare(std::span<const ast::ExprId> statements) {
  SymbolMap<Span> seen;
  for (const ast::ExprId statement : statements) {
    const auto* function = state_.as<ast::LocalFunction>(statement);
    if (function == nullptr) continue;
    const Symbol name = state_.as<ast::VariablePattern>(function->name)->name;
    if (const Span* earlier = seen.find(name))
      state_.report_duplicate(Code::DuplicateName, name, "defined", *earlier, state_.span(function->name));
    seen[name] = state_.span(function->name);

    const ast::Lambda& lambda = *state_.as<ast::Lambda>(function->lambda);
    Annotations annotations(state_, AnnotationSite::InnerSignature, scope_.annotations.variables());
    LabelRules labels(state_);
    std::vector<TypeId> signature;
    for (const ast::Parameter& parameter : lambda.parameters) {
      labels.check(parameter.label, state_.span(parameter.pattern));
      signature.push_back(annotations.resolve(parameter.annotation));
    }
    signature.push_back(annotations.resolve(lambda.result));
    type_variables_[statement] = annotations.variables();

    const TypeId type = state_.typed.pattern_types[function->name] = state_.types.function(signature);
    const LocalId local = state_.typed.locals.add({.name = name, .type = type, .function = function->lambda});
    state_.typed.pattern_references[function->name] = local;
    scope_.bindings.add({name, local, type, scope_.depth()});
  }
}

TypeId LocalFunctions::infer(ast::ExprId id, const ast::LocalFunction& function) {
  const ast::Lambda& lambda = *state_.as<ast::Lambda>(function.lambda);
  const auto local = std::get<LocalId>(state_.typed.pattern_references[function.name]);
  const TypeId type = state_.typed.expr_types[function.lambda] = state_.typed.locals[local].type;
  // A `let` since the start of the block may have hidden the name.
  scope_.bindings.add({state_.typed.locals[local].name, local, type, scope_.depth()});

  const std::vector<TypeId> outer_variables = scope_.annotations.variables();
  scope_.annotations.restart(type_variables_[id]);
  const std::span<const TypeId> signature = state_.types.arguments(type);
  scope_.enter({.result = signature.back()});
  closures_.infer_function(lambda.parameters, signature, lambda.body, lambda.result);
  scope_.leave();
  scope_.annotations.restart(outer_variables);
  return state_.simple(prelude::nil_type);
}

TypeId LocalFunctions::infer(const ast::Handle& handle) {
  const TypeId type = expressions_.infer(handle.body);
  std::vector<EffectId> handled;
  for (const ast::Handler& handler : handle.handlers) {
    const EffectId effect = handled.emplace_back(find_effect(state_, handler.module, handler.effect));
    const auto first = static_cast<size_t>(std::ranges::find(handled, effect) - handled.begin());
    if (effect && first + 1 < handled.size())
      state_.report_duplicate(Code::DuplicateName, handler.effect.symbol, "handled", handle.handlers[first].span,
                              handler.span);
    infer_handler(handler, effect);
  }
  return type;
}

void LocalFunctions::infer_handler(const ast::Handler& handler, EffectId effect) {
  std::optional<Members> members;
  if (effect) members.emplace(state_, state_.program.effects[effect].name, state_.program.effects[effect].operations);
  for (const ast::ExprId id : handler.functions) {
    const auto [name, lambda] = *state_.as<ast::LocalFunction>(id);
    const ast::Name written{state_.as<ast::VariablePattern>(name)->name, state_.span(name)};
    TypeId expected = Types::error;
    if (const std::optional<size_t> place = members ? members->give(written) : std::nullopt) {
      const FunctionId operation = state_.program.effects[effect].operations[*place];
      state_.typed.pattern_references[name] = operation;
      expected = state_.as_seen(state_.program.functions[operation].type);
    }
    if (Diagnostic* error = state_.require(expected, closures_.infer_argument(lambda, expected), written.span))
      error->message = "this function has another type than its effect gives it";
  }
  if (members) members->report_missing(handler.span, "handler");
}

}  // namespace xo::check

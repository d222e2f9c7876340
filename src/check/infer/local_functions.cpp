// Nested functions, which are visible in their whole block, and the functions of handlers.
#include <algorithm>

#include "check/declare/declaring.hpp"
#include "check/declare/lookup.hpp"
#include "check/declare/traits.hpp"
#include "check/infer/inference.hpp"

namespace xo::check {

// A use before the declaration knows only what the annotations say.
void Inference::declare_local_functions(Statements statements) {
  SymbolMap<Span> seen;
  for (const ExprId statement : statements) {
    const auto* function = state_.as<ast::LocalFunction>(statement);
    if (function == nullptr) continue;
    const Symbol name = state_.as<ast::VariablePattern>(function->name)->name;
    if (const Span* earlier = seen.find(name))
      state_.report_duplicate(Code::DuplicateName, name, "defined", *earlier, state_.span(function->name));
    seen[name] = state_.span(function->name);

    const ast::Lambda& lambda = *state_.as<ast::Lambda>(function->lambda);
    Annotations annotations(state_, AnnotationSite::InnerSignature, annotations_.variables());
    LabelRules labels(state_);
    std::vector<TypeId> signature;
    for (const ast::Parameter& parameter : lambda.parameters) {
      labels.check(parameter.label, state_.span(parameter.pattern));
      signature.push_back(annotations.resolve(parameter.annotation));
    }
    signature.push_back(annotations.resolve(lambda.result));
    local_variables_[statement] = annotations.variables();

    const TypeId type = typed_.pattern_types[function->name] = types_.function(signature);
    const LocalId local = typed_.locals.add({.name = name, .type = type, .function = function->lambda});
    typed_.pattern_references[function->name] = local;
    scope_.add({name, local, type, static_cast<uint32_t>(frames_.size())});
  }
}

TypeId Inference::infer_node(ExprId id, const ast::LocalFunction& function) {
  const ast::Lambda& lambda = *state_.as<ast::Lambda>(function.lambda);
  const auto local = std::get<LocalId>(typed_.pattern_references[function.name]);
  const TypeId type = typed_.expr_types[function.lambda] = typed_.locals[local].type;
  // A `let` since the start of the block may have hidden the name.
  scope_.add({typed_.locals[local].name, local, type, static_cast<uint32_t>(frames_.size())});

  const std::vector<TypeId> outer_variables = annotations_.variables();
  annotations_.restart(local_variables_[id]);
  const std::span<const TypeId> signature = types_.arguments(type);
  frames_.push_back({.result = signature.back()});
  const ScopeMark mark = open_scope();
  bind_parameters(lambda.parameters, signature);
  infer_body(lambda.body, lambda.result);
  close_scope(mark);
  frames_.pop_back();
  annotations_.restart(outer_variables);
  return simple(prelude::nil_type);
}

TypeId Inference::infer_node(ExprId /*id*/, const ast::Handle& handle) {
  const TypeId type = infer(handle.body);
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

void Inference::infer_handler(const ast::Handler& handler, EffectId effect) {
  std::optional<Members> members;
  if (effect) members.emplace(state_, state_.program.effects[effect].name, state_.program.effects[effect].operations);
  for (const ExprId id : handler.functions) {
    const auto [name, lambda] = *state_.as<ast::LocalFunction>(id);
    const ast::Name written{state_.as<ast::VariablePattern>(name)->name, state_.span(name)};
    TypeId expected = Types::error;
    if (const std::optional<size_t> place = members ? members->give(written) : std::nullopt) {
      const FunctionId operation = state_.program.effects[effect].operations[*place];
      typed_.pattern_references[name] = operation;
      expected = state_.as_seen(state_.program.functions[operation].type);
    }
    if (Diagnostic* error = state_.require(expected, infer_argument(lambda, expected), written.span))
      error->message = "this function has another type than its effect gives it";
  }
  if (members) members->report_missing(handler.span, "handler");
}

}  // namespace xo::check

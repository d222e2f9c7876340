#include "check/infer/pattern_variables.hpp"

#include <utility>

#include "base/text.hpp"

namespace xo::check {

void PatternVariables::begin() {
  variables_.clear();
  alternative_ = 0;
}

void PatternVariables::report_unbound(Span clause) {
  for (const PatternVariable& variable : variables_) {
    if (variable.alternative == alternative_) continue;
    Diagnostic& error = state_.report(Code::AlternativeVariables, clause,
                                      concat("not every alternative binds ", state_.quote(variable.binding.name)));
    state_.relate(error, variable.span, "bound here");
    error.hint = "every alternative must bind the same variables";
    return;
  }
}

void PatternVariables::bring_into_scope() {
  for (const PatternVariable& variable : variables_) scope_.bindings.add(variable.binding);
}

PatternVariable* PatternVariables::find(Symbol name) {
  // A position left by an earlier pattern holds another name, or nothing.
  const uint32_t position = positions_[name];
  const bool is_current = position < variables_.size() && variables_[position].binding.name == name;
  return is_current ? &variables_[position] : nullptr;
}

void PatternVariables::rebind(ast::PatternId id, PatternVariable& variable, TypeId type) {
  Binding& binding = variable.binding;
  state_.typed.pattern_references[id] = binding.reference;
  if (std::exchange(variable.alternative, alternative_) == alternative_) {
    state_.report_duplicate(Code::DuplicateVariable, binding.name, "bound", variable.span, state_.span(id));
    return;
  }
  if (Diagnostic* error = state_.require(binding.type, type, state_.span(id))) {
    state_.relate(*error, variable.span, "the type that it has here");
  }
  const bool same_variant =
      state_.types.variant(type) && state_.types.variant(type) == state_.types.variant(binding.type);
  if (!same_variant && binding.type != type) binding.type = state_.types.without_variants(binding.type);
}

void PatternVariables::bind(ast::PatternId id, Symbol name, TypeId type) {
  state_.typed.pattern_types[id] = type;
  const Span span = state_.span(id);
  if (PatternVariable* earlier = find(name)) {
    rebind(id, *earlier, type);
    return;
  }
  if (alternative_ > 0) {
    state_.report(Code::AlternativeVariables, span, concat("the first alternative does not bind ", state_.quote(name)))
        .hint = "every alternative must bind the same variables";
  }
  Reference& reference = state_.typed.pattern_references[id];
  if (const auto* global = std::get_if<GlobalId>(&reference)) {
    state_.require(state_.program.globals[*global].type, type, span);
  } else {
    reference = state_.typed.locals.add({.name = name, .type = type});
  }
  positions_[name] = static_cast<uint32_t>(variables_.size());
  variables_.push_back({{name, reference, type, scope_.depth()}, span, alternative_});
}

}  // namespace xo::check

#include "check/infer/variants.hpp"

#include <vector>

namespace xo::check {

std::optional<uint32_t> matched_variant(const ModuleState& state, ast::PatternId pattern) {
  while (const auto* alias = state.as<ast::AliasPattern>(pattern)) pattern = alias->pattern;
  const auto* constructor = std::get_if<Constructor>(&state.typed.pattern_references[pattern]);
  if (constructor == nullptr || !state.types.is(state.typed.pattern_types[pattern], constructor->definition))
    return std::nullopt;
  return constructor->variant;
}

std::optional<uint32_t> matched_variant(const ModuleState& state, const ast::Clause& clause, size_t subject) {
  const auto variant_of = [&](const std::vector<ast::PatternId>& patterns) {
    return subject < patterns.size() ? matched_variant(state, patterns[subject]) : std::nullopt;
  };
  const std::optional<uint32_t> variant = variant_of(clause.alternatives.front());
  for (const std::vector<ast::PatternId>& patterns : clause.alternatives) {
    if (variant_of(patterns) != variant) return std::nullopt;
  }
  return variant;
}

void narrow(ModuleState& state, Bindings& bindings, ast::ExprId subject, std::optional<uint32_t> variant) {
  if (!variant) return;
  for (const ast::Echo* echo = nullptr; (echo = state.as<ast::Echo>(subject)) != nullptr && echo->value;) {
    subject = echo->value;
  }
  const auto* variable = state.as<ast::Variable>(subject);
  const Reference& reference = state.typed.references[subject];
  if (variable == nullptr || std::holds_alternative<Constructor>(reference) || state.is_mutable(reference)) return;
  const Binding* outer = bindings.find(variable->name);
  bindings.add({variable->name, reference, state.types.with_variant(state.typed.expr_types[subject], *variant),
                outer != nullptr ? outer->depth : 0});
}

TypeId refined_type(ModuleState& state, ast::PatternId pattern) {
  const TypeId type = state.typed.pattern_types[pattern];
  if (const std::optional<uint32_t> variant = matched_variant(state, pattern)) {
    return state.types.with_variant(type, *variant);
  }
  const auto* tuple = state.as<ast::TuplePattern>(pattern);
  if (tuple == nullptr) return type;
  std::vector<TypeId> elements;
  elements.reserve(tuple->elements.size());
  for (const ast::PatternId element : tuple->elements) elements.push_back(refined_type(state, element));
  return state.types.tuple(elements);
}

}  // namespace xo::check

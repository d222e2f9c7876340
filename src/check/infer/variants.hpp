// Variant inference: what a checked pattern tells of the value that matched it.
#pragma once

#include <optional>

#include "check/infer/bindings.hpp"
#include "check/module_state.hpp"

namespace xo::check {

std::optional<uint32_t> matched_variant(const ModuleState& state, ast::PatternId pattern);
// The one that every alternative has for this subject.
std::optional<uint32_t> matched_variant(const ModuleState& state, const ast::Clause& clause, size_t subject);

// If the subject is a variable, binds it again as known to be that variant.
void narrow(ModuleState& state, Bindings& bindings, ast::ExprId subject, std::optional<uint32_t> variant);

// The type of a value that has matched the pattern.
TypeId refined_type(ModuleState& state, ast::PatternId pattern);

}  // namespace xo::check

#pragma once

#include <optional>

#include "core/lower/pattern_steps.hpp"

namespace xo::core {

// What the runtime's `first_byte` gives for each string that the pattern matches, if that is one value.
std::optional<int64_t> first_byte_of(const ast::Pattern& pattern);

// Takes a string literal or a prefix pattern.
void match_string(PatternSteps& steps, VariableId subject, const ast::Pattern& pattern, bool first_byte_matches);

}  // namespace xo::core

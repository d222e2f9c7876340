#pragma once

#include <vector>

#include "query/analysis.hpp"

namespace xo::query {

// What could stand in place of the name that starts at the cursor. `qualifier` is the name before a dot before it: none
// if there is no such dot, and empty if something else than a name comes before the dot.
// `is_begun` says whether any of the name has been typed.
std::vector<Completion> candidates(const Analysis& analysis, std::optional<std::string_view> qualifier, bool is_begun);

}  // namespace xo::query

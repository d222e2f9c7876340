#pragma once

#include <vector>

#include "query/analysis.hpp"

namespace xo::query {

// The VariablePatterns whose names can be used at the cursor, the outermost first.
std::vector<ast::PatternId> variables_in_scope(const Analysis& analysis);

}  // namespace xo::query

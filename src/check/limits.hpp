// The checker's limits, all far above real code.
#pragma once

#include <cstddef>

#include "base/text.hpp"
#include "check/module_state.hpp"

namespace xo::check {

// The nodes that one use of a generic declaration may copy. Without it, each declaration could double the last.
inline constexpr size_t type_size_limit = 10'000;
// The rows of patterns that the coverage check of one `case` may look at.
inline constexpr size_t coverage_step_limit = 20'000'000;
// The closures that may enclose one another. Each `use` starts one, which the parser does not count as nesting.
inline constexpr size_t closure_depth_limit = 2'000;
// The other places, or the missing patterns, that one diagnostic lists.
inline constexpr size_t related_limit = 16;

// Makes the type of a declaration generic. Gives the error type if it is too large.
inline TypeId generalise_within_limit(ModuleState& state, TypeId type, const ast::Declaration& declaration) {
  if (state.types.generalise(type) <= type_size_limit) return type;
  state
      .report(Code::TypeTooLarge, declaration.span,
              concat("the type of ", state.quote(declaration.name.symbol), " is too large"))
      .notes.push_back(concat("A generic type can have at most ", type_size_limit, " parts."));
  return Types::error;
}

}  // namespace xo::check

// The two ways of copying a function's body. `simplify` decides when.
#pragma once

#include <span>

#include "mir/analysis/call_graph.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

// Replaces a call by the callee's body. What follows the call moves to a new block, and the blocks are left out of
// order.
void inline_call(DebugTables& debug, Function& caller, BlockId block, size_t index, const Function& callee,
                 InliningId inlining);

struct KnownArgument {
  uint32_t parameter;
  Closure closure;
  auto operator<=>(const KnownArgument&) const = default;
};

// A copy of a function for when some of its arguments are known closures. It takes their captures in their place.
Function specialise(Program& program, const Function& general, std::span<const KnownArgument> known);

}  // namespace xo::mir

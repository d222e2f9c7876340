// Compiles patterns to decision trees.
#pragma once

#include <span>

#include "core/lower/function_lowering.hpp"

namespace xo::core {

// The clauses cover every value that the subjects can have.
NodeId match_clauses(FunctionLowering& lowering, std::span<const VariableId> subjects,
                     std::span<const ast::Clause> clauses, TypeId type);

// Binds the pattern's names for the code that follows, or else runs `mismatch`, which does not return.
NodeId match_pattern(FunctionLowering& lowering, VariableId subject, ast::PatternId pattern, NodeId mismatch);

}  // namespace xo::core

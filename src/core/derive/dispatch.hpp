// Operations on a box that depend on which type it holds. Each knows the types that have been boxed so far.
#pragma once

#include "core/ir.hpp"

namespace xo::core {

// It grows whenever the operation must be derived again. The type of a Call is the tuple of its arguments.
size_t dispatched_cases(Program& program, Derivable operation, TypeId type);

// For Held, Split, SameFunction, CodeOf and Call. The type of the first two is their result, an `Option`.
Function derive_dispatch(Program& program, Symbols& symbols, Derivable operation, TypeId type);

}  // namespace xo::core

// Operations on a box that depend on which type it holds. Each knows the types that have been boxed so far.
#pragma once

#include <vector>

#include "core/ir.hpp"

namespace xo::core {

// The boxed types that the operation has a case for. The type of a Call is the tuple of its arguments.
std::vector<TypeId> dispatched_types(const Program& program, Derivable operation, TypeId type);

// For Held, Split, SameFunction and Call. The type of the first two is their result, an `Option`.
Function derive_dispatch(Program& program, Symbols& symbols, Derivable operation, TypeId type);

}  // namespace xo::core

// Generates `==`, hashing, the one-level view and the way back from it for a concrete type, as ordinary Core.
#pragma once

#include "core/ir.hpp"

namespace xo::core {

// The body may use the same operation on the types of fields.
Function derive(Program& program, Symbols& symbols, Derivable operation, TypeId type);

}  // namespace xo::core

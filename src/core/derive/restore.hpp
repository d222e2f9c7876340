// Generates the way back from a value whose type was forgotten, which casts take.
//
//   restore<Point>(value) = case value.box { box<Point>(it) -> it; _ -> Point(restore(field 0), ...) }
#pragma once

#include "core/ir.hpp"

namespace xo::core {

Function derive_restore(Program& program, Symbols& symbols, TypeId type);

// The same for a value that was reflected at this very type, unless a cast has hidden another.
Function derive_recover(Program& program, Symbols& symbols, TypeId type);

}  // namespace xo::core

// Generates the way back from a value whose type was forgotten, which casts take.
//
// `Reflected` holds a closure that has captured the value, so the closure's variant says what the type was:
//
//   restore<Point>(value) = case value.show { closure that holds a Point -> it; _ -> Point(restore(field 0), ...) }
#pragma once

#include "core/ir.hpp"

namespace xo::core {

// The result knows only the closures that the program has so far.
Function derive_restore(Program& program, Symbols& symbols, TypeId type);

// The type of those closures.
TypeId reflection_closure(Program& program);

// Makes an external type that has no values hold whatever is cast to it. Says whether it was such a type.
bool open_to_casts(Program& program, TypeId type);

// Whether a type is only a `Reflected` by another name: `Dynamic`, or one of those external types.
bool wraps_reflected(Program& program, TypeId type);

}  // namespace xo::core

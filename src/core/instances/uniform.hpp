// Lets a cast change a type's parameter without changing the value.
//
//   coerce(node: Node(a)) -> Node(b)    =>    every Node(t) is a Node(Reflected)
//
// Such a parameter is *uniform*. So is a function's own, if it stands there. Values are then cast where they meet code
// that has the true type: at calls, constructors and fields.
#pragma once

#include "base/symbols.hpp"
#include "core/ir.hpp"

namespace xo::core {

// Looks at the casts of a generic program.
void choose_uniform_parameters(Program& program);

// Fixes the uniform parameters of a generic function.
void fix_uniform_parameters(Program& program, const Function& function, Substitution& substitution);

// For an instance: casts what its constructors are given, and what its fields give.
void cast_uniform_fields(Program& program, Symbols& symbols, Function& function);

// An instance of that signature, which calls the one that the generic function has instead.
Function cast_around(Program& program, Symbols& symbols, FunctionId generic, TypeId wanted, TypeId actual);

}  // namespace xo::core

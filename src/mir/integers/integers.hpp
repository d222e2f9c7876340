// Gives each `Int` of a program whose Ints grow one of two forms: a word, or an `Integer` of the runtime.
#pragma once

#include "base/opt_level.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

// Afterwards a value whose type is `Int` is a word, as in the other modes.
void lower_integers(Program& program, OptLevel level);

}  // namespace xo::mir

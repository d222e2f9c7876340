// The passes that turn values into machine words. Each is in the file of its name.
#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Splits each value into its slots.
void unbox(Program& program);

// Keeps the content of each cell that does not escape in locals.
void promote_cells(Program& program);

// Has the updates of a wide record share the code that copies it. Nothing may be inlined afterwards.
void share_updates(Program& program);

// Does arithmetic on 32-bit numbers without widening them. Nothing may be folded afterwards.
void narrow_arithmetic(Program& program, Function& function);

}  // namespace xo::mir

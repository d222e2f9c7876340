// The passes that turn recursion into loops. They run at every level.
#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Makes tail calls of the recursive calls whose result only goes into a constructor, as in `[x, ..recurse(rest)]`.
void open_holes(Program& program);

// Turns self tail calls into a loop, and says whether there were any.
bool make_loops(Program& program, FunctionId id);

}  // namespace xo::mir

#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Makes tail calls of the recursive calls whose result only goes into a constructor, as in `[x, ..recurse(rest)]`.
void open_holes(Program& program);

}  // namespace xo::mir

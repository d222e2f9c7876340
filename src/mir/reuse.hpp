#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Takes a counted function in which no target of a switch has another predecessor.
void reuse_cells(Program& program, Function& function);

}  // namespace xo::mir

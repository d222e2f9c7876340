// A guess at how often code runs: the number of loops and recursions that are around it, in its callers too.
#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

Table<BlockId, uint32_t> find_loop_depths(const Function& function);

// Of each function's first block, once cells are lowered. Code whose heat is zero runs only a few times.
Table<FunctionId, uint32_t> find_heat(const Program& program);

}  // namespace xo::mir

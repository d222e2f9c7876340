// The passes that make mutable variables and arrays cheap. Each is in the file of its name.
#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Before unboxing: reads a cell or a global once, ahead of a loop that cannot change it.
void hoist_reads(Program& program);

// After unboxing: keeps the content of each cell that does not escape in locals.
void promote_cells(Program& program);

// After counting: removes a retain and a release of one reference, if nothing between them could tell.
void cancel_counts(Program& program, Function& function);

}  // namespace xo::mir

// The passes that turn cells into memory, so that a back end which counts references only translates. Allocating,
// freeing and counting are functions of the runtime's heap, which are called here and may then be inlined.
#pragma once

#include "base/symbols.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

// In place of the optimiser: inlines what is marked `@inline` within the functions that fail and those of the heap.
// `folds` also cleans the latter up.
void flatten_heap_routines(Program& program, const Symbols& symbols, bool folds);

// Leaves only loads, stores and calls, and only the functions that the roots reach.
void lower_cells(Program& program, const Symbols& symbols);

// Keeps one of the functions that have the same code.
void merge_functions(Program& program);

// Inlines the calls that may run often. A large program that `is_thrifty` gets that only for the hottest.
void inline_heap_routines(Program& program, bool is_thrifty);

}  // namespace xo::mir

// The optimiser. Each pass is in the file of its name, or one near it.
#pragma once

#include "base/opt_level.hpp"
#include "base/symbols.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

// Decides which functions of a very large program are left plain.
void ration_optimiser(Program& program);

// Inlines, specialises and folds, and gives closures their entries.
void simplify(Program& program, const Symbols& symbols, OptLevel level);

// Before unboxing: reads a cell or a global once, ahead of a loop that cannot change it.
void hoist_reads(Program& program);

// After unboxing: cleans up every function, with the constants that all its calls give it.
void fold_program(Program& program, const Symbols& symbols);

// After unboxing: decides which functions of a large program that spawns are to be small rather than fast.
void favour_size(Program& program);

// The rest work on one function. Each leaves its blocks in order, and may say whether it changed anything.

// Removes needless blocks, jumps and block parameters. It is the only pass that takes blocks in any order.
void tidy(const Program& program, Function& function);

// Removes the instructions and block parameters whose results have no effect.
bool remove_dead_code(Function& function);

// Computes what is known, and shares equal computations.
bool fold(Program& program, const Symbols& symbols, Function& function);

// Sends a jump past a switch whose outcome it decides.
bool thread_jumps(const Program& program, Function& function);

// Runs those four until they have little left to do.
void clean_up(Program& program, const Symbols& symbols, Function& function);

// After unboxing: drops the overflow checks and comparisons that the ranges of their operands decide.
bool drop_needless_checks(Program& program, Function& function);

}  // namespace xo::mir

// The passes over one function. Each leaves its blocks in order, and says whether it changed anything.
#pragma once

#include "base/symbols.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

// Removes needless blocks, jumps and block parameters. It is the only pass that takes blocks in any order.
void tidy(const Program& program, Function& function);

// Removes the instructions and block parameters whose results have no effect.
bool remove_dead_code(Function& function);

// Computes what is known, and shares equal computations.
bool fold(Program& program, const Symbols& symbols, Function& function);

// Sends a jump past a switch whose outcome it decides.
bool thread_jumps(const Program& program, Function& function);

// Drops the overflow checks and comparisons that the ranges of their operands decide.
bool drop_needless_checks(Program& program, Function& function);

// Does arithmetic on 32-bit numbers without widening them. Nothing may be folded afterwards.
bool narrow_arithmetic(Program& program, Function& function);

// Turns self tail calls into a loop.
bool make_loops(Program& program, FunctionId id);

// Runs the first four until they have little left to do.
void clean_up(Program& program, const Symbols& symbols, Function& function);

}  // namespace xo::mir

// Decides which parameters a function owns and which it borrows, before references are counted.
#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Sets `borrowed` on each function.
void decide_ownership(Program& program);

// Whether an instruction takes over the reference in one of its operands.
bool consumes(const Program& program, const Instruction& instruction, size_t operand);

// The locals that stay valid with no count of their own, because they come only from borrowed parameters and constants.
Table<LocalId, bool> find_always_borrowed(const Function& function);

}  // namespace xo::mir

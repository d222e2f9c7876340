#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Checks that on every path, a counted function gives up each reference that it gets exactly once.
void verify_balance(Program& program, const Function& function);

}  // namespace xo::mir

#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// What a call gave, and its variant.
struct Outcome {
  Value result;
  uint32_t variant = 0;
};

// For each block that a switch on a call's result leads to, if that result is inline and is only taken apart.
Table<BlockId, Outcome> find_outcomes(Program& program, const Function& function);

}  // namespace xo::mir

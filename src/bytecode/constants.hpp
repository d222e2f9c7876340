#pragma once

#include "base/context.hpp"
#include "core/ir.hpp"

namespace xo::bytecode {

// Runs the computed constants of a closed program, from the function `first` on, and makes each plain data. It stops
// at the first that fails, which it reports.
void compute_constants(Context& context, core::Program& program, core::FunctionId first = core::FunctionId(0));

}  // namespace xo::bytecode

// Reports functions that have no implementation for the target.
#pragma once

#include <span>
#include <string>

#include "base/context.hpp"
#include "core/ir.hpp"

namespace xo::core {

struct Missing {
  FunctionId function;
  // The calls that reach it, a line for each.
  std::string chain;
  // The last of the user's own functions among them, if any.
  FunctionId caller;
};

// One diagnostic for all, about the one that is nearest to the start. They are functions of generic Core.
void report_missing(Context& context, const Program& program, std::span<const Missing> missing);

// Gives such a function a body that fails.
void make_failing(Context& context, Program& program, Function& function);

}  // namespace xo::core

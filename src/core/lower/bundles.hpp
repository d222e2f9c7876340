#pragma once

#include "core/ir.hpp"

namespace xo::core {

// Keeps the code of a long chain of lambdas linear, by capturing what they only pass on as a few tuples.
Function bundle_captures(Types& types, Function function);

}  // namespace xo::core

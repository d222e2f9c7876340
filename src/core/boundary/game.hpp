#pragma once

#include "base/context.hpp"
#include "core/ir.hpp"

namespace xo::core {

// Reports each of a game's three hooks whose type does not suit the others. A plain library may have any such
// functions.
void check_hooks(Context& context, Program& program);

}  // namespace xo::core

#pragma once

#include <vector>

#include "mir/ir.hpp"

namespace xo::mir {

// Two parameters of one block. What the first is given lives at least as long as what the second is.
struct Keeper {
  LocalId kept;
  LocalId keeper;
};

std::vector<Keeper> add_keepers(Program& program, Function& function);

}  // namespace xo::mir

#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// The locals that stay valid with no count of their own, because they come only from borrowed parameters and constants.
Table<LocalId, bool> find_always_borrowed(const Function& function);

}  // namespace xo::mir

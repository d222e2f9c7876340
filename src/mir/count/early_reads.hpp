#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// `updated` marks the references that are updated in place if nothing else holds them.
void read_fields_early(Function& function, const Table<LocalId, bool>& updated);

}  // namespace xo::mir

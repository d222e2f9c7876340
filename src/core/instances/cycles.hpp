#pragma once

#include "core/ir.hpp"

namespace xo::core {

// Whether these monomorphic functions could make a value that holds itself. Only a cell can be changed, so that takes a
// cell whose content can lead back to a cell of its type.
bool can_make_cycles(const Types& types, const Functions& functions);

}  // namespace xo::core

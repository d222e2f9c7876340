#pragma once

#include "check/module_state.hpp"

namespace xo::check {

// Marks the declarations of a module of the standard library that are `Known`.
void mark_known_declarations(ModuleState& state);

}  // namespace xo::check

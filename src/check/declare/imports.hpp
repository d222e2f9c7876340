#pragma once

#include "check/module_state.hpp"

namespace xo::check {

// Brings the imported modules and their unqualified names into scope.
void declare_imports(ModuleState& state);

}  // namespace xo::check

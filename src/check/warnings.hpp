// Warnings about checked code that is legal, but is probably not what was meant.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

void warn_of_unused_variables(ModuleState& state);
void warn_of_suspect_code(ModuleState& state);

}  // namespace xo::check

// Warnings about checked code that is legal, but is probably not what was meant.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

void warn_of_unused_variables(ModuleState& state);
void warn_of_suspect_code(ModuleState& state);
void warn_of_unreachable_code(ModuleState& state);
// The module has no errors.
void warn_of_needless_comparison(ModuleState& state, const ast::Operators& run);

}  // namespace xo::check

// The wording of an error about two types that had to be one. It never shows the two alike.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

// Gives the error a note with both types, and the declarations of any that share a name.
void note_mismatch(const ModuleState& state, Diagnostic& error, TypeId expected, TypeId found);

}  // namespace xo::check

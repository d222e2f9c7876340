// The rules of `.xo` that are checked once a module's names and types are known. Each is in the file that it names.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

// needs.cpp: sets the operations that each function leaves unhandled, and reports those that nothing could handle.
void infer_needs(ModuleState& state);

// early_calls.cpp: reports a nested function that is used before a variable which it captures is bound.
void check_early_calls(ModuleState& state);

// literal_ranges.cpp: reports a number that does not fit in its type.
void check_literal_ranges(ModuleState& state);

}  // namespace xo::check

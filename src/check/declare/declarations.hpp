// Gives every top-level name its meaning before any body is looked at, so that their order does not matter.
#pragma once

#include <vector>

#include "check/module_state.hpp"

namespace xo::check {

// Types, aliases and constructors, of a module and of its polyfills, the strongest first.
void declare_types(ModuleState& state, StableVector<ModuleState>& polyfills);

// The entities of the functions and constants, parallel to the syntax tree.
struct ValueEntities {
  std::vector<EntityId> functions;
  std::vector<EntityId> constants;
};
// Functions, with the types that their annotations give, and constants.
ValueEntities declare_values(ModuleState& state);

// Runs once the types of functions and constants are known.
void report_private_type_leaks(ModuleState& state);

}  // namespace xo::check

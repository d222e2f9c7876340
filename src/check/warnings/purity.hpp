// What evaluating a checked expression may do besides giving a value. The answers serve only warnings.
#pragma once

#include <span>

#include "check/infer/dependencies.hpp"
#include "check/module_state.hpp"

namespace xo::check {

// Sets `is_pure` for the module's functions.
void find_pure_functions(ModuleState& state, std::span<const Group> groups);

// Whether the value is all that the expression is good for.
bool is_pure(const ModuleState& state, ast::ExprId expr);

}  // namespace xo::check

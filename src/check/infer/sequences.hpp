// The types that `for` and `[ ]` take.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

enum class Access : uint8_t { Loop, Index };

// The type of what a subject of this type holds. Reports one that cannot be used so.
TypeId element_type(ModuleState& state, ast::ExprId subject, TypeId type, Access access);

}  // namespace xo::check

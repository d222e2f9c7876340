// Reports patterns that leave values out, and patterns that no value reaches. The patterns have been type checked.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

void check_case_coverage(ModuleState& state, const ast::Case& match, Span span);

// A Parameter is a pattern of `use` or of `for`.
enum class BindingKind : uint8_t { Let, LetAssert, Parameter };
void check_binding_coverage(ModuleState& state, ast::PatternId pattern, Span span, BindingKind kind);

}  // namespace xo::check

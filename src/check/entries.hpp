// What is special about the modules that are entries of the REPL.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

// Gives it the imports of the accepted entries. One that was not accepted leaves nothing behind.
void begin_entry(ModuleState& entry);

// An entry runs before the next is checked, so later uses cannot fill in the type of its variables. What is unknown
// becomes generic where that is sound, as in `let none = []`, and is an error elsewhere.
void settle_globals(ModuleState& entry);

// What later entries call the value that the last one showed, unless they have declared that name themselves.
inline constexpr std::string_view last_value_name = "it";

// Adds its names to the session's, where they hide earlier ones.
void accept_entry(Environment& environment, ModuleId entry);

// The last statement, if it has a value that is worth showing.
ast::ExprId shown_statement(const ast::Module& entry);

// In the order of their binding.
std::vector<GlobalId> globals_of(const Program& program, ModuleId module);

}  // namespace xo::check

// What xo makes of functions that are written in Erlang.
#pragma once

#include <optional>
#include <string>

#include "syntax/ast.hpp"

namespace xo::project {

// Null if the function has a body, or no such external.
const ast::External* erlang_external(const ast::Function& function);

// The runtime's module that does the work of the external's Erlang module, if there is one.
std::optional<std::string> stand_in_module(const ast::External& external);

}  // namespace xo::project

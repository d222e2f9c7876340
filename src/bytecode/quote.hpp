#pragma once

#include <expected>
#include <string>

#include "bytecode/compiler.hpp"

namespace xo::bytecode {

// Gives a constant the body that builds this value, as plain data. If there can be none, says what the value is or
// holds that prevents it, and changes nothing.
std::expected<void, std::string> quote(Compiler& compiler, Symbols& symbols, core::FunctionId constant, Word value);

}  // namespace xo::bytecode

#pragma once

#include <optional>

#include "bytecode/compiler.hpp"
#include "bytecode/terms.hpp"

namespace xo::bytecode {

Body prepare(Compiler& compiler, core::FunctionId function, uint32_t capture_count);

// The value of plain data, unless it needs a constant that is yet to be computed.
std::optional<Word> fold_constant(Compiler& compiler, core::FunctionId constant);

}  // namespace xo::bytecode

#pragma once

#include <string>

#include "base/context.hpp"
#include "syntax/ast.hpp"

namespace xo::format {

// A module's syntax tree and comments as a text, in which the spellings that the formatter exchanges are the same.
std::string essence_of(Context& context, ast::Module module);

}  // namespace xo::format

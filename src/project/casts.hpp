#pragma once

#include "syntax/ast.hpp"

namespace xo::project {

// Whether a function's only implementations are foreign ones that, by their names, give back their argument.
// `javascript` says whether the program can call JavaScript.
bool is_cast(const ast::Function& function, bool javascript);

}  // namespace xo::project

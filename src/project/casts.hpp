// The foreign functions that give back their argument. Only their source says so, never their names.
#pragma once

#include "syntax/ast.hpp"

namespace xo::project {

// Whether it is one of the official standard library's.
bool is_standard_identity(const ast::External& external);

// Whether the function is an identity, and has no external that the program can call instead. `javascript` says whether
// it can call JavaScript.
bool is_cast(const ast::Function& function, bool javascript);

}  // namespace xo::project

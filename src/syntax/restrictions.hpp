// Guards, constants and the sizes in bit array patterns are parsed as expressions, but may use only some of their
// forms. These functions report any other form, and replace it with Invalid.
#pragma once

#include "base/context.hpp"
#include "syntax/ast.hpp"

namespace xo::syntax {

void restrict_guard(Context& context, ast::Module& module, ast::ExprId guard);
void restrict_pattern_size(Context& context, ast::Module& module, ast::ExprId size);
// Runs on the whole module, because only its imports tell `module.name` from `record.field`.
void restrict_constants(Context& context, ast::Module& module);

}  // namespace xo::syntax

// The listings of `ir --stage tokens` and `ir --stage ast`.
#pragma once

#include <functional>
#include <string>

#include "base/context.hpp"
#include "syntax/ast.hpp"

namespace xo::syntax {

// A line for each token: its position, its kind and its text.
std::string print_tokens(Context& context, FileId file, ast::Dialect dialect);

// An outline with a line for each declaration and expression, its parts indented below it. Patterns and types are
// shown as they are written. What `annotate` gives for an expression, unless it is empty, ends that line after ` : `.
std::string print_ast(const Context& context, const ast::Module& module,
                      const std::function<std::string(ast::ExprId)>& annotate = {});

}  // namespace xo::syntax

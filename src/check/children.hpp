// The direct parts of an expression or a pattern, in source order.
#pragma once

#include <vector>

#include "syntax/ast.hpp"

namespace xo::check {

// These append to `out`. An expression's patterns, and the sizes in a pattern, are not among the parts.
void add_children(const ast::Module& syntax, ast::ExprId expr, std::vector<ast::ExprId>& out);
void add_children(const ast::Module& syntax, ast::PatternId pattern, std::vector<ast::PatternId>& out);

}  // namespace xo::check

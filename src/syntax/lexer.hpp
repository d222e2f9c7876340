#pragma once

#include <vector>

#include "base/source.hpp"
#include "syntax/ast.hpp"
#include "syntax/token.hpp"

namespace xo::syntax {

// The file's tokens without its comments, and then End. The lexer only finds where tokens end. Their faults are
// reported if the parser reaches them, which keeps errors in order and the text that recovery skips silent.
std::vector<Token> tokenize(const SourceFile& source, ast::Dialect dialect);

}  // namespace xo::syntax

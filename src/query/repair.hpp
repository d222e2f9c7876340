// Half-typed code does not parse, and what does not parse has no types. So completion asks about a repaired text:
//
//   case shape { Circle(r) -> int.to_string(r.‸       =>     case shape { Circle(r) -> int.to_string(r.cursor)}
#pragma once

#include <string>

#include "base/source.hpp"
#include "syntax/ast.hpp"

namespace xo::query {

// The text with a name in place of `word`, which may be empty, and whatever else leaves the fewest syntax errors.
// All that comes before the word stays as it is.
std::string repair(const SourceFile& source, ast::Dialect dialect, Span word);

}  // namespace xo::query

// Hints for what people type out of habit from other languages, or paste from a word processor.
#pragma once

#include <string>
#include <string_view>

#include "syntax/ast.hpp"

namespace xo::syntax {

// The hint for a syntax error at the start of `rest`, the remainder of the file. Empty if there is none.
std::string habit_hint(std::string_view rest, ast::Dialect dialect);

// The hint for a word that stands where a declaration should start. Empty if there is none.
std::string declaration_hint(std::string_view word);

// For a `.gleam` file that uses a form of `.xo`. `form` is such as "loops".
std::string xo_has(std::string_view form);

}  // namespace xo::syntax

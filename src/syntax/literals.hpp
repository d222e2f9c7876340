// The values of literal tokens. After reporting a fault, each gives a value of the right type, so parsing goes on.
#pragma once

#include <string>

#include "base/context.hpp"
#include "syntax/ast.hpp"

namespace xo::syntax {

inline constexpr std::string_view float_too_large = "this float is too large";

// In `.xo` it takes a number's type to tell whether it is too large, so there the checker warns of that.
ast::IntLiteral read_int(Context& context, Location token);
ast::FloatLiteral read_float(Context& context, Location token);
std::string read_string(Context& context, Location token);

// A string literal whose value is `text`.
std::string quote(std::string_view text);

}  // namespace xo::syntax

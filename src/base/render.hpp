// The two forms in which a diagnostic is shown. Neither lets a control character or invalid UTF-8 through, whether it
// comes from source, a path or a message.
#pragma once

#include <string>

#include "base/context.hpp"

namespace xo {

// Each of its lines ends in a newline:
//
//   error[name-case]: the name of a variable must be in snake_case
//    --> main.gleam:2:7
//     |
//   2 |   let myName = 1
//     |       ^^^^^^
//   hint: try `my_name`
std::string render_human(const Context& context, const Diagnostic& diagnostic, bool color);

// One object on one line, with no newline after it. Lines and columns count from 1, columns in code points, and the end
// is exclusive. They and `file` are null for a diagnostic that has no place.
std::string render_json(const Context& context, const Diagnostic& diagnostic);

}  // namespace xo

// The formatter. For Gleam it writes what Gleam's own does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/context.hpp"
#include "syntax/ast.hpp"

namespace xo::format {

// The N of Gleam 1.N. Layouts differ a little between releases, and `.xo` always has the newest.
enum class Release : uint8_t { Oldest = 14, V15 = 15, V16 = 16, V17 = 17, V18 = 18, Newest = V18 };

// Gives nothing if it has reported syntax errors. Formatting the result changes nothing.
std::optional<std::string> format(Context& context, FileId file, ast::Dialect dialect, Release release);

}  // namespace xo::format

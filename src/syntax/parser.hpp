#pragma once

#include <cstdint>

#include "base/context.hpp"
#include "syntax/ast.hpp"

namespace xo::syntax {

// How many expressions, patterns and types may enclose one another.
inline constexpr uint32_t nesting_limit = 1000;

struct ParseOptions {
  ast::Dialect dialect = ast::Dialect::Gleam;
  // Allows those of attribute_names.hpp, `@instance`, `@built_in` and `@boxed`.
  bool runtime_attributes = false;
};

// Reports what is wrong, and gives the declarations that could be read. A function whose head could be read is kept
// with an Invalid body, and a constant likewise.
ast::Module parse(Context& context, FileId file, ParseOptions options);

}  // namespace xo::syntax

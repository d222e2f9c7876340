// The words inside attributes, for the parser and the printer.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "syntax/ast.hpp"

namespace xo::syntax {

// In the order of ast::Target and of ast::Derivable.
inline constexpr std::array<std::string_view, 4> target_names{"erlang", "javascript", "wasm", "c"};
inline constexpr std::array<std::string_view, 4> derivable_names{"equal", "hash", "order", "view"};

constexpr std::string_view spelling(ast::Target target) {
  return target_names[std::to_underlying(target)];
}

// An attribute of the runtime that has no arguments.
struct RuntimeFlag {
  std::string_view name;
  bool ast::Attributes::* member;
};

inline constexpr std::array runtime_flags{
    RuntimeFlag{"primitive", &ast::Attributes::primitive},
    RuntimeFlag{"blame_caller", &ast::Attributes::blame_caller},
    RuntimeFlag{"inline", &ast::Attributes::always_inline},
    RuntimeFlag{"never_inline", &ast::Attributes::never_inline},
};

}  // namespace xo::syntax

// The words inside attributes, for the parser and the printer.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "syntax/ast.hpp"

namespace xo::syntax {

// In the order of ast::Target, ast::Derivable and ast::BuiltIn.
inline constexpr std::array<std::string_view, 4> target_names{"erlang", "javascript", "wasm", "c"};
inline constexpr std::array<std::string_view, 4> derivable_names{"equal", "hash", "order", "view"};
inline constexpr std::array<std::string_view, 5> built_in_names{"buffer", "slots", "cell", "external", "object"};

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
    RuntimeFlag{"cold", &ast::Attributes::cold},
    RuntimeFlag{"sealed", &ast::Attributes::sealed},
};

struct ModuleFlag {
  std::string_view name;
  bool ast::ModuleAttributes::* member;
};

inline constexpr std::array module_flags{
    ModuleFlag{"pure", &ast::ModuleAttributes::pure},
    ModuleFlag{"traced", &ast::ModuleAttributes::traced},
    ModuleFlag{"scratch", &ast::ModuleAttributes::scratch},
    ModuleFlag{"per_thread", &ast::ModuleAttributes::per_thread},
    ModuleFlag{"preemptible", &ast::ModuleAttributes::preemptible},
    ModuleFlag{"direct_imports", &ast::ModuleAttributes::direct_imports},
    ModuleFlag{"support_imports", &ast::ModuleAttributes::support_imports},
};

}  // namespace xo::syntax

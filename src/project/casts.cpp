#include "project/casts.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace xo::project {

bool is_cast(const ast::Function& function, bool javascript) {
  constexpr std::array<std::string_view, 3> names{"identity", "coerce", "unsafe_coerce"};
  if (function.body || function.parameters.size() != 1) return false;
  const auto is_identity = [&](const ast::External& external) { return std::ranges::contains(names, external.name); };
  const auto is_callable = [&](const ast::External& external) {
    // xo's standard library has no JavaScript files.
    if (external.target == ast::Target::JavaScript) return javascript && !external.module.contains("gleam_stdlib");
    return external.target != ast::Target::Erlang;
  };
  const std::vector<ast::External>& externals = function.attributes.externals;
  return std::ranges::any_of(externals, is_identity) && std::ranges::none_of(externals, is_callable);
}

}  // namespace xo::project

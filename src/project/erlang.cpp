#include "project/erlang.hpp"

#include <algorithm>

#include "project/locate.hpp"

namespace xo::project {

const ast::External* erlang_external(const ast::Function& function) {
  const std::vector<ast::External>& externals = function.attributes.externals;
  const auto found = std::ranges::find(externals, ast::Target::Erlang, &ast::External::target);
  return function.body || found == externals.end() ? nullptr : &*found;
}

std::optional<std::string> stand_in_module(const ast::External& external) {
  if (external.has_own_source) return std::nullopt;
  // `gleam@dict` is Erlang's name for `gleam/dict`.
  std::string name = external.module.starts_with("gleam@") ? external.module : "xo/internal/erlang/" + external.module;
  std::ranges::replace(name, '@', '/');
  return find_runtime_module(name) ? std::optional(name) : std::nullopt;
}

}  // namespace xo::project

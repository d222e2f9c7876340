#include "project/erlang.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "project/locate.hpp"

namespace xo::project {

const ast::External* erlang_external(const ast::Function& function) {
  const std::vector<ast::External>& externals = function.attributes.externals;
  const auto found = std::ranges::find(externals, ast::Target::Erlang, &ast::External::target);
  return function.body || found == externals.end() ? nullptr : &*found;
}

std::optional<std::string> stand_in_module(const ast::External& external) {
  // `gleam@dict` is Erlang's name for `gleam/dict`.
  std::string name = external.module.starts_with("gleam@") ? external.module : "xo/internal/erlang/" + external.module;
  std::ranges::replace(name, '@', '/');
  return find_runtime_module(name) ? std::optional(name) : std::nullopt;
}

bool defines_identity(std::string_view source, std::string_view name) {
  const std::string head = concat('\n', name, '(');
  const size_t start = source.find(head);
  if (start == std::string_view::npos || start != source.rfind(head)) return false;
  source.remove_prefix(start + head.size());
  std::string clause;
  std::ranges::copy_if(source.substr(0, source.find('.')), std::back_inserter(clause),
                       [](char each) { return static_cast<unsigned char>(each) > ' '; });
  const std::string parameter = clause.substr(0, clause.find(')'));
  const bool is_variable = !parameter.empty() && parameter.front() >= 'A' && parameter.front() <= 'Z';
  return is_variable && !parameter.contains(',') && clause == concat(parameter, ")->", parameter);
}

}  // namespace xo::project

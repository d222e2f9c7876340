#include "project/casts.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace xo::project {
namespace {

struct StandardIdentity {
  std::string_view erlang_module;
  // From the directory that holds all packages.
  std::string_view javascript_file;
  std::string_view name;
};

// xo's standard library has no foreign source to read. Only its old versions have the last two.
constexpr std::array standard_identities = std::to_array<StandardIdentity>({
    {"gleam_stdlib", "gleam_stdlib/gleam_stdlib.mjs", "identity"},
    {"gleam@function", "gleam_stdlib/gleam/function.mjs", "identity"},
    {"gleam@dynamic", "gleam_stdlib/gleam/dynamic.mjs", "from"},
    {"gleam@dynamic", "gleam_stdlib/gleam/dynamic.mjs", "unsafe_coerce"},
});

}  // namespace

bool is_standard_identity(const ast::External& external) {
  return std::ranges::any_of(standard_identities, [&](const StandardIdentity& known) {
    if (external.name != known.name) return false;
    if (external.target == ast::Target::Erlang) return external.module == known.erlang_module;
    return external.module.ends_with(concat("../", known.javascript_file));
  });
}

bool is_cast(const ast::Function& function, bool javascript) {
  const auto is_callable = [&](const ast::External& external) {
    if (external.target == ast::Target::JavaScript) return javascript && !is_standard_identity(external);
    return external.target != ast::Target::Erlang;
  };
  return function.attributes.is_identity && std::ranges::none_of(function.attributes.externals, is_callable);
}

}  // namespace xo::project

#include "project/casts.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "project/bundled.hpp"
#include "project/erlang.hpp"
#include "project/foreign_source.hpp"
#include "project/paths.hpp"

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

bool is_standard_identity(const ast::External& external) {
  return std::ranges::any_of(standard_identities, [&](const StandardIdentity& known) {
    if (external.name != known.name) return false;
    if (external.target == ast::Target::Erlang) return external.module == known.erlang_module;
    return external.module.ends_with(concat("../", known.javascript_file));
  });
}

const ast::External* deciding_external(const ast::Function& function, ast::Target official) {
  const std::vector<ast::External>& externals = function.attributes.externals;
  for (const ast::Target target : {official, ast::Target::Erlang, ast::Target::JavaScript}) {
    const auto found = std::ranges::find(externals, target, &ast::External::target);
    if (found != externals.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

void ForeignCode::inspect(ast::Module& module, std::string_view path, ast::Target official) const {
  const std::string_view directory = path.substr(0, path.size() - last_part(path).size());
  for (ast::Function& function : module.functions) {
    if (function.body) continue;
    for (ast::External& external : function.attributes.externals)
      external.has_own_source = has_own_source(external, directory);
    const ast::External* external = deciding_external(function, official);
    function.attributes.is_identity =
        external != nullptr && function.parameters.size() == 1 && is_identity(*external, directory);
  }
}

bool ForeignCode::is_identity(const ast::External& external, std::string_view directory) const {
  if (is_standard_identity(external)) return true;
  if (external.target == ast::Target::Erlang)
    return is_erlang_identity(erlang_source(external.module, directory), external.name);
  return external.module.starts_with('.') &&
         is_javascript_identity(files_.read(concat(directory, external.module)).value_or(""), external.name);
}

bool ForeignCode::has_own_source(const ast::External& external, std::string_view directory) const {
  if (external.target != ast::Target::Erlang || !stand_in_module(external)) return false;
  if (workspace_ == nullptr) return !erlang_source(external.module, directory).empty();
  const ListedFile* file = workspace_->erlang_file(external.module);
  return file != nullptr && !is_home_of_stand_in(external.module, workspace_->package_of(*file).config.name);
}

std::string ForeignCode::erlang_source(const std::string& module, std::string_view directory) const {
  if (workspace_ == nullptr) return files_.read(concat(directory, module, ".erl")).value_or("");
  const ListedFile* file = workspace_->erlang_file(module);
  return file != nullptr ? files_.read(workspace_->path_of(*file)).value_or("") : "";
}

bool is_cast(const ast::Function& function, bool javascript) {
  const auto is_callable = [&](const ast::External& external) {
    if (external.target == ast::Target::JavaScript) return javascript && !is_standard_identity(external);
    return external.target != ast::Target::Erlang;
  };
  return function.attributes.is_identity && std::ranges::none_of(function.attributes.externals, is_callable);
}

}  // namespace xo::project

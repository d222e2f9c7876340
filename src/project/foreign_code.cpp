#include "project/foreign_code.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "project/casts.hpp"
#include "project/paths.hpp"

namespace xo::project {
namespace {

const ast::External* deciding_external(const ast::Function& function, ast::Target official) {
  const std::vector<ast::External>& externals = function.attributes.externals;
  for (const ast::Target target : {official, ast::Target::Erlang, ast::Target::JavaScript}) {
    const auto found = std::ranges::find(externals, target, &ast::External::target);
    if (found != externals.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

void ForeignCode::inspect(Module& module, ast::Target official) {
  for (ast::Function& function : module.syntax.functions) {
    if (function.body) continue;
    const ast::External* external = deciding_external(function, official);
    function.attributes.is_identity =
        external != nullptr && function.parameters.size() == 1 && is_identity(*external, module);
  }
}

bool ForeignCode::is_identity(const ast::External& external, const Module& module) {
  if (is_standard_identity(external)) return true;
  const Identities* identities = identities_in_file(external, module);
  return identities != nullptr && std::ranges::binary_search(*identities, external.name);
}

std::vector<std::string> ForeignCode::paths_of(const ast::External& external, const Module& module) {
  const std::string& path = context_.sources[module.syntax.file].path();
  if (external.target == ast::Target::Erlang) {
    if (workspace_ == nullptr)
      return {concat(path.substr(0, path.size() - last_part(path).size()), external.module, ".erl")};
    const ListedFile* file = workspace_->erlang_file(external.module);
    if (file == nullptr) return {};
    return {workspace_->path_of(*file)};
  }
  if (!external.module.starts_with('.')) return {};
  // By the official target's rules, and failing those by where the files really are.
  if (!folders_) folders_.emplace(request_, workspace_);
  const std::string place = folders_->place_of_module(std::string(context_.symbols[module.name]), path, module.origin);
  std::vector<std::string> paths;
  if (!place.starts_with(outside_folder)) paths = folders_->paths_of(path_from(place, external.module));
  paths.push_back(path_from(path, external.module));
  return paths;
}

const Identities* ForeignCode::identities_in_file(const ast::External& external, const Module& module) {
  for (const std::string& path : paths_of(external, module)) {
    const auto [entry, is_new] = identities_.try_emplace(path);
    if (is_new) {
      if (const auto text = files_.read(path); text && !text->empty())
        entry->second =
            external.target == ast::Target::Erlang ? erlang_identities(*text) : javascript_identities(*text);
    }
    if (entry->second) return &*entry->second;
  }
  return nullptr;
}

}  // namespace xo::project

#include "lsp/projects.hpp"

#include "project/paths.hpp"

namespace xo::lsp {
namespace {

std::string parent_of(const std::string& path) {
  return path.substr(0, path.rfind('/') + 1);
}

}  // namespace

std::optional<std::string> Projects::project_above(std::string directory) const {
  for (; !directory.empty(); directory = parent_of(directory.substr(0, directory.size() - 1))) {
    if (files_.read(directory + "gleam.toml")) return directory;
  }
  return std::nullopt;
}

query::LiveProject& Projects::project_in(const std::string& directory) {
  project::LoadRequest request = settings_;
  request.directory = directory;
  const auto [entry, is_new] = projects_.try_emplace(directory + "gleam.toml", files_, std::move(request));
  if (is_new) entry->second.add_own_modules();
  return entry->second;
}

void Projects::open(const std::string& directory) {
  if (const std::optional<std::string> found = project_above(directory)) project_in(*found);
}

// A downloaded package belongs to the project that uses it, which has its dependencies.
query::LiveProject& Projects::of(const std::string& path) {
  const size_t packages = path.find("/build/packages/");
  const std::string directory = packages == std::string::npos ? parent_of(path) : path.substr(0, packages + 1);
  if (const std::optional<std::string> found = project_above(directory)) return project_in(*found);
  for (auto& [place, live] : projects_) {
    if (live.has(path)) return live;
  }
  project::LoadRequest request = settings_;
  request.entry_path = path;
  request.search_path.append_range(roots_);
  return projects_.try_emplace(directory, files_, std::move(request)).first->second;
}

std::vector<std::string> Projects::neighbours_of(const std::string& path) const {
  std::vector<std::string> names;
  if (project_above(parent_of(path))) return names;
  for (const std::string& name : files_.list(parent_of(path)).value_or(std::vector<std::string>())) {
    const std::string_view stem = project::without_extension(name);
    if (project::dialect_of(name) && project::is_module_part(stem) && name != project::last_part(path))
      names.emplace_back(stem);
  }
  return names;
}

}  // namespace xo::lsp

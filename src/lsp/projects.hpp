// The programs that the open files belong to: each Gleam project, and each directory of lone files.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "query/live_project.hpp"

namespace xo::lsp {

class Projects {
 public:
  // `settings` has what is the same for all, such as the search path.
  Projects(const FileSystem& files, project::LoadRequest settings) : files_(files), settings_(std::move(settings)) {}

  // It is loaded if need be.
  query::LiveProject& of(const std::string& path);
  // Loads the project in this directory or above it, if there is one.
  void open(const std::string& directory);
  // Where a lone file's imports are looked for, after its own directory.
  void add_root(const std::string& directory) { roots_.push_back(directory); }
  // The names of the modules beside a lone file.
  std::vector<std::string> neighbours_of(const std::string& path) const;
  auto all() { return projects_ | std::views::values; }
  void clear() { projects_.clear(); }

 private:
  std::optional<std::string> project_above(std::string directory) const;
  query::LiveProject& project_in(const std::string& directory);

  const FileSystem& files_;
  project::LoadRequest settings_;
  std::vector<std::string> roots_;
  // By the path of `gleam.toml`, or the directory of the lone files.
  std::map<std::string, query::LiveProject> projects_;
};

}  // namespace xo::lsp

// Finds the packages of a Gleam project. Nothing is downloaded, and versions are not compared.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file_system.hpp"
#include "project/config.hpp"

namespace xo::project {

struct Package {
  Config config;
  // A prefix, relative to the project's directory unless a `path` was absolute.
  std::string directory;
  // Whether only the project's development dependencies lead to it.
  bool is_for_development = false;
  bool is_from_hex = false;
};

struct Packages {
  // The project's own is the first.
  std::vector<Package> present;
  // Those that have not been downloaded. That is a fault only if a module is missed.
  std::vector<std::string> missing;
};

// `directory` is a prefix. When it gives nothing, it has reported why.
std::optional<Packages> find_packages(Context& context, const FileSystem& files, const std::string& directory);

}  // namespace xo::project

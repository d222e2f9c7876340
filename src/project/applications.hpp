// What OTP would know of a project's packages, as the text of Erlang modules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "project/workspace.hpp"

namespace xo::project {

// A package that has a callback module or an environment.
struct Application {
  // Its `start/0` loads and starts the application.
  std::string module;
  std::string text;
  // The file that specifies it.
  std::string path;
  // As a prefix.
  std::string sources;

  bool has_file(std::string_view file) const { return file.starts_with(sources); }
};

// Each comes after those that it may need.
std::vector<Application> find_applications(const FileSystem& files, const Workspace& workspace);

// Its `all/0` gives each package's name and version.
inline constexpr std::string_view packages_module = "xo_packages";
// Takes null outside a project.
std::string packages_module_text(const Workspace* workspace);

}  // namespace xo::project

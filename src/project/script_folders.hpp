// Where the places of scripts.hpp are on the disk.
//
// A package is one folder of places, made of its `src/`, `dev/` and `test/`. So is each directory of modules outside
// any project. A file that is in none of them keeps its position relative to the others, below `outside_folder`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "project/project.hpp"
#include "project/workspace.hpp"

namespace xo::project {

inline constexpr std::string_view outside_folder = "outside-packages/";

// The path that a relative one means in the file at `from`.
std::string path_from(std::string_view from, std::string_view relative);

class ScriptFolders {
 public:
  // `workspace` is null outside a project.
  ScriptFolders(const LoadRequest& request, const Workspace* workspace);

  bool has_old_dynamic() const { return has_old_dynamic_; }

  // For the source of a module, or for the JavaScript that would be made of it.
  std::string place_of_module(const std::string& name, const std::string& path, Origin origin) const;
  std::string place_of_file(const std::string& path) const;
  // The paths that a place may have. With a slash at its end it is a directory, and so are they.
  std::vector<std::string> paths_of(const std::string& place) const;
  bool is_in_package(std::string_view place) const;

 private:
  struct Mount {
    // Both are prefixes.
    std::string place;
    std::string directory;
    bool is_package = false;
  };

  std::vector<Mount> mounts_;
  // Of the project, or else of the entry.
  std::string base_;
  bool is_project_ = false;
  bool has_old_dynamic_;
};

}  // namespace xo::project

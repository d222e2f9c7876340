#include "project/script_folders.hpp"

#include <algorithm>
#include <filesystem>
#include <span>

#include "base/text.hpp"
#include "project/paths.hpp"

namespace xo::project {
namespace {

// From a project's directory. A file may count on that to reach the project's other files.
constexpr std::string_view official_output = "build/dev/javascript/";

std::string normal_path(const std::string& path) {
  const std::string normal = std::filesystem::path(path).lexically_normal().generic_string();
  return normal == "." ? "" : normal;
}

std::string normal_prefix(const std::string& directory) {
  return as_prefix(normal_path(directory));
}

}  // namespace

std::string path_from(std::string_view from, std::string_view relative) {
  return normal_path(concat(from.substr(0, from.size() - last_part(from).size()), relative));
}

ScriptFolders::ScriptFolders(const LoadRequest& request, const Workspace* workspace)
    : base_(normal_prefix(request.directory.value_or(path_from(request.entry_path, "")))),
      is_project_(workspace != nullptr),
      has_old_dynamic_(is_project_ && workspace->has_old_dynamic()) {
  for (const Package& package : is_project_ ? workspace->packages() : std::span<const Package>()) {
    const bool is_own = &package == workspace->packages().data();
    const std::string directory = below(base_, package.directory);
    const std::string place = package.config.name + '/';
    for (const std::string_view folder : {"src/", "dev/", "test/", "polyfills/"}) {
      if (is_own || (folder != "dev/" && folder != "test/"))
        mounts_.emplace_back(place, normal_prefix(concat(directory, folder)), true);
    }
    mounts_.emplace_back(place + "priv/", normal_prefix(directory + "priv/"), true);
  }
  // No package has a hyphen in its name.
  const size_t first_root = mounts_.size();
  const auto add_root = [&](const std::string& directory) {
    mounts_.emplace_back(mounts_.empty() ? "app/" : concat("root-", mounts_.size() - first_root, '/'), directory);
  };
  if (!request.entry_path.empty()) add_root(normal_prefix(path_from(request.entry_path, "")));
  for (const std::string& directory : request.search_path) add_root(normal_prefix(directory));
}

std::string ScriptFolders::place_of_module(const std::string& name, const std::string& path, Origin origin) const {
  if (origin == Origin::Runtime)
    return concat(name.starts_with("gleeunit") ? "gleeunit/" : "gleam_stdlib/", name, ".mjs");
  const std::string stem(without_extension(normal_path(path)));
  const auto home = std::ranges::find_if(mounts_, [&](const Mount& mount) { return mount.directory + name == stem; });
  return concat(home == mounts_.end() ? outside_folder : home->place, name, ".mjs");
}

std::string ScriptFolders::place_of_file(const std::string& path) const {
  if (const std::string output = concat(base_, official_output); is_project_ && path.starts_with(output))
    return path.substr(output.size());
  const auto is_below = [&](const std::string& directory) {
    if (!path.starts_with(directory)) return false;
    const std::string_view rest = std::string_view(path).substr(directory.size());
    return !rest.starts_with("../") && !rest.starts_with('/');
  };
  for (const Mount& mount : mounts_) {
    if (is_below(mount.directory)) return mount.place + path.substr(mount.directory.size());
  }
  std::string place(outside_folder);
  std::string rest = std::filesystem::path(path).lexically_relative(base_.empty() ? "." : base_).generic_string();
  if (rest.empty()) rest = path;
  for (; rest.starts_with("../"); rest.erase(0, 3)) place += "up-one/";
  return normal_path(place + rest);
}

std::vector<std::string> ScriptFolders::paths_of(const std::string& place) const {
  if (is_project_ && place.starts_with("../")) return {normal_path(concat(base_, official_output, place))};
  std::vector<std::string> paths;
  for (const Mount& mount : mounts_) {
    if (place.starts_with(mount.place)) paths.push_back(mount.directory + place.substr(mount.place.size()));
  }
  return paths;
}

bool ScriptFolders::is_in_package(std::string_view place) const {
  return std::ranges::any_of(mounts_,
                             [&](const Mount& mount) { return mount.is_package && place.starts_with(mount.place); });
}

}  // namespace xo::project

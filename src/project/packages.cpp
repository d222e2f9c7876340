// Follows the dependencies of each `gleam.toml`, and then adds whatever else the manifest lists.
#include "project/packages.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "project/paths.hpp"

namespace xo::project {
namespace {

constexpr std::string_view download_directory = "build/packages/";
constexpr std::array<std::string_view, 2> built_in_packages{"gleam_stdlib", "gleeunit"};

class PackageFinder {
 public:
  PackageFinder(Context& context, const FileSystem& files, const std::string& directory)
      : context_(context), files_(files), directory_(directory) {}

  std::optional<Packages> run() {
    const size_t errors_before = context_.diagnostics.error_count();
    const FileId config_file = read("gleam.toml", true);
    const std::optional<Config> root = config_file ? parse_config(context_, config_file) : std::nullopt;
    if (!root) return std::nullopt;
    if (const FileId manifest = read("manifest.toml", false))
      manifest_ = parse_manifest(context_, manifest).value_or(manifest_);
    seen_.insert(root->name);
    packages_.present.push_back({*root});
    follow(root->dependencies, false);
    follow(root->dev_dependencies, true);
    // A stale manifest may name a directory that is gone.
    for (const Requirement& listed : manifest_) {
      if (!listed.path || exists(as_prefix(*listed.path))) follow({listed}, false);
    }
    if (context_.diagnostics.error_count() > errors_before) return std::nullopt;
    return std::move(packages_);
  }

 private:
  bool exists(const std::string& directory) const { return files_.list(below(directory_, directory)).has_value(); }

  FileId read(const std::string& relative_path, bool is_needed) {
    std::string path = below(directory_, relative_path);
    auto text = files_.read(path);
    if (text) return context_.sources.add(std::move(path), std::move(*text));
    if (is_needed || !text.error().missing)
      context_.diagnostics.report(Code::UnreadableFile, {}, concat("cannot read `", path, "`: ", text.error().reason));
    return {};
  }

  // Breadth first, so that the nearest mention of a package says where it is.
  void follow(const std::vector<Requirement>& requirements, bool is_for_development) {
    std::deque<Requirement> pending(requirements.begin(), requirements.end());
    for (; !pending.empty(); pending.pop_front()) {
      if (!seen_.insert(pending.front().name).second) continue;
      std::optional<Package> package = open(pending.front());
      if (!package) continue;
      package->is_for_development = is_for_development;
      for (Requirement next : package->config.dependencies) {
        if (next.path) next.path = place_of(next, *package);
        pending.push_back(std::move(next));
      }
      packages_.present.push_back(std::move(*package));
    }
  }

  // A git package's `path` leads to another part of its repository, which is downloaded as a package of its own.
  std::optional<std::string> place_of(const Requirement& wanted, const Package& user) const {
    std::string path = below(user.directory, *wanted.path);
    if (!user.directory.starts_with(download_directory)) return path;
    const bool is_separate = std::ranges::contains(manifest_, wanted.name, &Requirement::name) ||
                             exists(concat(download_directory, wanted.name, '/')) || !exists(as_prefix(path));
    return is_separate ? std::nullopt : std::optional(std::move(path));
  }

  std::optional<Package> open(const Requirement& wanted) {
    std::optional<std::string> path = wanted.path;
    const auto listed = std::ranges::find(manifest_, wanted.name, &Requirement::name);
    if (!path && !wanted.is_from_git && listed != manifest_.end()) path = listed->path;
    Package package{{.name = wanted.name}, as_prefix(path.value_or(concat(download_directory, wanted.name)))};
    package.is_from_hex = !path && !wanted.is_from_git;
    if (const FileId file = read(package.directory + "gleam.toml", false)) {
      package.config = parse_config(context_, file).value_or(package.config);
      return package;
    }
    // A package that is written in Erlang has no `gleam.toml`.
    if (exists(package.directory + "src/")) return package;
    if (std::ranges::contains(built_in_packages, wanted.name)) return std::nullopt;
    if (wanted.path) {
      context_.diagnostics
          .report(Code::MissingPackage, wanted.location,
                  concat("there is no package `", wanted.name, "` at `", below(directory_, *wanted.path), '`'))
          .hint = "a `path` is relative to this file, and names a directory that has a `gleam.toml`";
    } else if (!exists(package.directory)) {
      packages_.missing.push_back(wanted.name);
    }
    return std::nullopt;
  }

  Context& context_;
  const FileSystem& files_;
  const std::string& directory_;
  std::vector<Requirement> manifest_;
  std::set<std::string> seen_;
  Packages packages_;
};

}  // namespace

std::optional<Packages> find_packages(Context& context, const FileSystem& files, const std::string& directory) {
  return PackageFinder(context, files, directory).run();
}

}  // namespace xo::project

// The source files of a Gleam project and of its packages, by module name. None of them is read.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/packages.hpp"

namespace xo::project {

// What `gleam/dynamic` means in a project that `has_old_dynamic`.
inline constexpr std::string_view old_dynamic_module = "xo/internal/old/dynamic";

enum class Folder : uint8_t { Source, Development, Test, Polyfills };

struct ListedFile {
  // Relative to the project's directory, unless a dependency's `path` was absolute.
  std::string path;
  uint32_t package = 0;
  Folder folder = Folder::Source;

  bool is_own() const { return package == 0; }
};

class Workspace {
 public:
  // `directory` is a prefix. When it gives nothing, it has reported why.
  static std::optional<Workspace> open(Context& context, const FileSystem& files, const std::string& directory);

  const Config& config() const { return packages_.present.front().config; }
  // The project's own is the first.
  std::span<const Package> packages() const { return packages_.present; }
  const std::map<std::string, std::vector<ListedFile>, std::less<>>& files() const { return files_; }
  // Those of dependencies come before the project's own.
  std::span<const ListedFile> find(std::string_view name) const;
  const std::map<std::string, ListedFile, std::less<>>& erlang_files() const { return erlang_files_; }
  // A module that is written in Erlang, or null.
  const ListedFile* erlang_file(std::string_view name) const;
  // As the user would name it.
  std::string path_of(const ListedFile& file) const;
  const Package& package_of(const ListedFile& file) const { return packages_.present[file.package]; }
  // Whether the project has downloaded a gleam_stdlib in which `dynamic.int` and its like are still decoders.
  bool has_old_dynamic() const;
  // Whether its package keeps it out of its public interface.
  bool is_internal(const std::string& name, const ListedFile& file) const;

  // The file of a module, by default the one that is named after the project. Reports it if there is none.
  std::optional<std::string> entry_path(Diagnostics& diagnostics, const std::string& module) const;
  // The error for a module that was not found, if the cause may be a package that has not been downloaded.
  bool blame_missing_packages(Diagnostics& diagnostics, std::string_view module, Location location) const;

 private:
  void add_files(Diagnostics& diagnostics, const FileSystem& files, const ListedFile& folder,
                 const std::string& prefix);

  std::string directory_;
  Packages packages_;
  std::map<std::string, std::vector<ListedFile>, std::less<>> files_;
  std::map<std::string, ListedFile, std::less<>> erlang_files_;
};

}  // namespace xo::project

// Finds and reads the file of a module.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/bundled.hpp"
#include "project/project.hpp"
#include "project/workspace.hpp"

namespace xo::project {

inline constexpr size_t file_size_limit = size_t{64} << 20;

struct ModuleFile {
  std::string name;
  // To show in messages.
  std::string path;
  std::string relative_path;
  std::string text;
  Origin origin = Origin::User;
  // Set for a file of a project.
  const ListedFile* listed = nullptr;
  Provenance provenance;
};

// Both go by the text alone.
std::string normalised(const std::string& path);
bool is_same_path(const std::string& one, const std::string& other);
std::optional<ModuleFile> find_runtime_module(std::string_view name);
bool has_runtime_module(std::string_view name);
// Whether only the runtime may import it.
bool is_internal_module(std::string_view name);
// The modules of the runtime that a program can import.
std::vector<std::string_view> standard_modules();

// When it gives nothing, it has reported why.
class Locator {
 public:
  // `workspace` is null outside a project.
  Locator(Diagnostics& diagnostics, const FileSystem& files, const LoadRequest& request, const Workspace* workspace);

  std::optional<ModuleFile> entry();
  // The module that an import would find at this path.
  std::optional<ModuleFile> at(const std::string& path);
  // Whether the entry is one of the project's modules.
  bool has_listed_entry() const { return listed_entry_.has_value(); }
  // Looks in the standard library, beside an entry that is not one of a project's modules, in the project, and on the
  // search path. Without `import`, a module that does not exist is no fault.
  std::optional<ModuleFile> find(std::string_view name, std::optional<Location> import);
  // Those that are not bundled, the weakest first.
  std::vector<ModuleFile> polyfills(std::string_view module);
  // Reports it if a project keeps the module from the importer, and says whether the import can go ahead.
  bool allows(const ListedFile& importer, const std::string& name, Location import);

 private:
  using Files = std::vector<ModuleFile>;

  ModuleFile describe(std::string_view name, const ListedFile& listed) const;
  Files search(std::string_view name) const;
  bool is_copy_of_package(const ModuleFile& file) const;
  bool is_built_in(std::string_view name);
  Files in_workspace(std::string_view name) const;
  Files in_root(size_t index, std::string_view name) const;
  Files namesakes_of_built_in(std::string_view name) const;
  std::optional<ModuleFile> only_one(Files found, Location import);
  std::optional<ModuleFile> read(ModuleFile file, Location import);
  void report_missing(std::string_view name, Location import);

  Diagnostics& diagnostics_;
  const FileSystem& files_;
  const std::string& entry_path_;
  const Workspace* workspace_;
  // Set if the entry is one of the project's modules.
  std::optional<ModuleFile> listed_entry_;
  // Prefixes. The project is searched after the first `roots_before_project_` of them.
  std::vector<std::string> roots_;
  size_t roots_before_project_ = 0;
  std::optional<bool> has_own_processes_;
  bool has_blamed_packages_ = false;
};

}  // namespace xo::project

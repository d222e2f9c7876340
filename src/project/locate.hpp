// Finds and reads the file of a module.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/project.hpp"

namespace xo::project {

inline constexpr size_t file_size_limit = size_t{64} << 20;

struct ModuleFile {
  std::string name;
  // To show in messages.
  std::string path;
  std::string relative_path;
  std::string text;
  ast::Dialect dialect = ast::Dialect::Gleam;
  Origin origin = Origin::User;
};

std::optional<ModuleFile> find_runtime_module(std::string_view name);
// Whether only the runtime may import it.
bool is_internal_module(std::string_view name);

// When it gives nothing, it has reported why.
class Locator {
 public:
  Locator(Diagnostics& diagnostics, const FileSystem& files, const LoadRequest& request);

  std::optional<ModuleFile> entry();
  // Looks in the runtime, and for a user's module then beside the entry and on the search path.
  std::optional<ModuleFile> imported(std::string_view name, Location import, Origin importer);

 private:
  std::optional<ModuleFile> within_limit(ModuleFile file, Location import);
  void report_unreadable(const std::string& path, const ReadError& error, Location import);
  void report_missing(std::string_view name, Location import, const std::vector<std::string>& tried);

  Diagnostics& diagnostics_;
  const FileSystem& files_;
  const std::string& entry_path_;
  // Each is empty or ends in a slash.
  std::vector<std::string> roots_;
};

}  // namespace xo::project

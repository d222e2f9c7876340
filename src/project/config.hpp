// What xo needs from `gleam.toml` and `manifest.toml`. Other keys and tables are ignored.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "project/glob.hpp"
#include "syntax/target.hpp"

namespace xo::project {

struct Requirement {
  std::string name;
  // Set for a package that is not downloaded. Relative to the file that names it.
  std::optional<std::string> path;
  Location location;
  bool is_from_git = false;
};

struct Config {
  std::string name;
  std::string version;
  // `application_start_module`, or empty.
  std::string start_module;
  ast::Target target = ast::Target::Erlang;
  std::vector<Requirement> dependencies;
  std::vector<Requirement> dev_dependencies;
  // None if it is not given.
  std::optional<std::vector<Glob>> internal_modules;

  // Whether the package keeps the module out of its public interface.
  bool is_internal(std::string_view module) const;
};

// When these give nothing, they have reported why.
std::optional<Config> parse_config(Context& context, FileId file);
std::optional<std::vector<Requirement>> parse_manifest(Context& context, FileId file);

}  // namespace xo::project

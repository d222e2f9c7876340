#include "project/applications.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "project/foreign_source.hpp"

namespace xo::project {
namespace {

// As a list of numbers, so that nothing in it needs an escape.
std::string erlang_string(std::string_view text) {
  return concat('[', join(text, ",", [](unsigned char byte) { return std::to_string(byte); }), ']');
}

std::string erlang_atom(std::string_view name) {
  std::string atom = "'";
  for (const char letter : name)
    append(atom, letter == '\'' || letter == '\\' ? "\\" : "", letter == '/' ? '@' : letter);
  return atom + '\'';
}

class ApplicationFinder {
 public:
  ApplicationFinder(const FileSystem& files, const Workspace& workspace) : files_(files), workspace_(workspace) {}

  void add(const Package& package) {
    if (!seen_.insert(package.config.name).second) return;
    for (const Requirement& needed : package.config.dependencies) {
      const auto is_it = [&](const Package& other) { return other.config.name == needed.name; };
      if (const auto found = std::ranges::find_if(workspace_.packages(), is_it); found != workspace_.packages().end())
        add(*found);
    }
    const std::string directory = workspace_.path_of({package.directory});
    const bool is_gleam = !package.config.start_module.empty();
    const std::string path = is_gleam ? directory + "gleam.toml" : resource_file(directory, package.config.name);
    const std::string specification = is_gleam ? specify(package.config) : files_.read(path).value_or("");
    if (!is_gleam && !application_needs_start(specification)) return;
    // The specification keeps its lines.
    const std::string module = concat("xo_application_", package.config.name);
    const std::string text =
        concat("-module(", erlang_atom(module), "). -export([start/0]). ",
               "start() -> application:xo_launch(specification()). specification() -> ", specification);
    found.push_back({module, text, path, directory + "src/"});
  }

  std::vector<Application> found;

 private:
  // A package that erlang.mk builds ships the file that rebar3 would make.
  std::string resource_file(const std::string& directory, const std::string& name) const {
    const std::string source = concat(directory, "src/", name, ".app.src");
    return files_.read(source) ? source : concat(directory, "ebin/", name, ".app");
  }

  static std::string specify(const Config& config) {
    return concat("{application, ", erlang_atom(config.name), ", [{vsn, ", erlang_string(config.version), "}, {mod, {",
                  erlang_atom(config.start_module), ", []}}]}.");
  }

  const FileSystem& files_;
  const Workspace& workspace_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<Application> find_applications(const FileSystem& files, const Workspace& workspace) {
  ApplicationFinder finder(files, workspace);
  // The needs of a package that is written in Erlang are not read, but they were found after it.
  for (const Package& package : std::views::reverse(workspace.packages())) finder.add(package);
  return std::move(finder.found);
}

std::string packages_module_text(const Workspace* workspace) {
  const auto describe = [](const Package& package) {
    return concat('{', erlang_atom(package.config.name), ',', erlang_string(package.config.version), '}');
  };
  const std::span<const Package> packages = workspace != nullptr ? workspace->packages() : std::span<const Package>();
  return concat("-module(", packages_module, "). -export([all/0]). all() -> [", join(packages, ",", describe), "].");
}

}  // namespace xo::project

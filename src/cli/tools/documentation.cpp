// `doc`: a site for a project, a lone file or the standard library.
#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/checker.hpp"
#include "cli/tools/bundled_files.hpp"
#include "cli/tools/tools.hpp"
#include "doc/site.hpp"
#include "driver/requests.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"

namespace xo::cli {
namespace {

using project::ModuleId;

struct Documented {
  project::Project project;
  doc::Package package;
  std::vector<ModuleId> modules;
};

Documented standard_library(Session& session) {
  std::vector<std::string> names;
  for (const std::string_view name : project::standard_modules()) {
    if ((name.starts_with("xo/") || name.starts_with("gleam/")) && name != "xo/game/imports") names.emplace_back(name);
  }
  Documented found{
      .package = {"xo", XO_VERSION,
                  "# The standard library\n\nThese modules are built into xo. Those under `gleam/` have the API of "
                  "gleam_stdlib, gleam_erlang and gleam_otp, and those under `xo/` are its own.\n"}};
  project::load_named_modules(session.context(), session.files(), {}, nullptr, found.project, names);
  for (const ModuleId id : found.project.modules.ids()) {
    if (std::ranges::contains(names, session.context().symbols[found.project.modules[id].name]))
      found.modules.push_back(id);
  }
  return found;
}

// Of a project, the modules of `src/` that are not internal.
std::optional<Documented> own_modules(Session& session) {
  const driver::Options& options = session.arguments().options;
  project::LoadRequest request = driver::load_request(options);
  request.library = true;
  std::optional<project::Project> loaded = project::load(session.context(), session.files(), request);
  if (!loaded) return std::nullopt;
  Documented found{*std::move(loaded), {session.arguments().program_name()}};
  Context scratch;
  const auto workspace = found.project.entry
                             ? std::nullopt
                             : project::Workspace::open(scratch, session.files(), request.directory.value_or(""));
  if (workspace) {
    const SourceFile readme("", session.files().read(request.directory.value_or("") + "README.md").value_or(""));
    found.package = {workspace->config().name, workspace->config().version, readme.text()};
  }
  for (const ModuleId id : found.project.modules.ids()) {
    const project::Module& module = found.project.modules[id];
    const bool is_hidden = workspace && (!module.relative_path.starts_with("src/") ||
                                         workspace->config().is_internal(session.context().symbols[module.name]));
    if (module.origin == project::Origin::User && !module.subject && !is_hidden) found.modules.push_back(id);
  }
  return found;
}

// Those of modules that are gone.
void remove_other_pages(const std::filesystem::path& directory, const std::vector<doc::Page>& pages) {
  std::error_code error;
  std::vector<std::filesystem::path> stale;
  for (std::filesystem::recursive_directory_iterator each(directory / "modules", error);
       !error && each != decltype(each)(); each.increment(error)) {
    const std::string name = each->path().lexically_relative(directory).generic_string();
    if (name.ends_with(".html") && !std::ranges::contains(pages, name, &doc::Page::path) &&
        Disk().read(each->path()).value_or("").contains(doc::page_notice))
      stale.push_back(each->path());
  }
  for (const std::filesystem::path& path : stale) std::filesystem::remove(path, error);
}

}  // namespace

void write_documentation(Session& session) {
  const Arguments& arguments = session.arguments();
  const std::optional<Documented> found =
      arguments.documents_library ? standard_library(session) : own_modules(session);
  if (!found) return;
  check::Checker checker(session.context(), found->project);
  checker.check_new_modules();
  // They are for `check` to show.
  session.context().diagnostics.drop_warnings_after(0);
  if (session.failed()) return;
  std::vector<doc::Page> pages = doc::write_site(checker.environment(), found->package, found->modules);
  for (auto& [path, text] : bundled_files_in("site/")) pages.emplace_back(std::move(path), std::move(text));

  const std::filesystem::path directory = arguments.output_path.empty()
                                              ? arguments.options.project_directory.value_or("") + "build/doc"
                                              : arguments.output_path;
  const auto may_write = [&](const doc::Page& page) {
    return session.may_replace(directory / page.path, doc::page_notice);
  };
  const auto write = [&](const doc::Page& page) { return session.write_file(directory / page.path, page.bytes); };
  if (!std::ranges::all_of(pages, may_write) || !std::ranges::all_of(pages, write)) return;
  remove_other_pages(directory, pages);
  std::ignore = write_all(STDOUT_FILENO, (directory / "index.html").string() + '\n');
}

}  // namespace xo::cli

#include "project/workspace.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "project/paths.hpp"

namespace xo::project {
namespace {

// In the order of Folder.
constexpr std::array<std::string_view, 4> folder_names{"src/", "dev/", "test/", polyfill_folder};

}  // namespace

std::optional<Workspace> Workspace::open(Context& context, const FileSystem& files, const std::string& directory) {
  std::optional<Packages> packages = find_packages(context, files, directory);
  if (!packages) return std::nullopt;
  Workspace workspace;
  workspace.directory_ = directory;
  workspace.packages_ = std::move(*packages);
  const size_t errors_before = context.diagnostics.error_count();
  for (auto package = static_cast<uint32_t>(workspace.packages_.present.size()); package-- > 0;) {
    for (const Folder folder : {Folder::Source, Folder::Development, Folder::Test, Folder::Polyfills}) {
      if (package != 0 && (folder == Folder::Development || folder == Folder::Test)) continue;
      const std::string path =
          concat(workspace.packages_.present[package].directory, folder_names[std::to_underlying(folder)]);
      workspace.add_files(context.diagnostics, files, {path, package, folder}, "");
    }
  }
  if (context.diagnostics.error_count() > errors_before) return std::nullopt;
  return workspace;
}

void Workspace::add_files(Diagnostics& diagnostics, const FileSystem& files, const ListedFile& folder,
                          const std::string& prefix) {
  const std::string directory = path_of(folder) + prefix;
  const auto names = files.list(directory);
  if (!names) {
    if (!names.error().missing)
      diagnostics.report(Code::UnreadableFile, {}, concat("cannot read `", directory, "`: ", names.error().reason));
    return;
  }
  for (const std::string_view name : *names) {
    if (name.ends_with('/')) {
      if (is_module_part(name.substr(0, name.size() - 1))) add_files(diagnostics, files, folder, concat(prefix, name));
    } else if (name.ends_with(".erl")) {
      erlang_files_.emplace(without_extension(name),
                            ListedFile{concat(folder.path, prefix, name), folder.package, folder.folder});
    } else if (const std::string_view stem = without_extension(name);
               dialect_of(name) && is_module_part(stem.ends_with(polyfill_suffix) ? without_extension(stem) : stem)) {
      files_[concat(prefix, stem)].push_back({concat(folder.path, prefix, name), folder.package, folder.folder});
    }
  }
}

std::span<const ListedFile> Workspace::find(std::string_view name) const {
  const auto found = files_.find(name);
  return found == files_.end() ? std::span<const ListedFile>() : found->second;
}

const ListedFile* Workspace::erlang_file(std::string_view name) const {
  const auto found = erlang_files_.find(name);
  return found == erlang_files_.end() ? nullptr : &found->second;
}

std::string Workspace::path_of(const ListedFile& file) const {
  return below(directory_, file.path);
}

bool Workspace::has_old_dynamic() const {
  return std::ranges::any_of(packages_.present, [](const Package& package) {
    return package.config.name == "gleam_stdlib" && fnmatch("0.[0-5][0-9].*", package.config.version.c_str(), 0) == 0;
  });
}

bool Workspace::is_internal(const std::string& name, const ListedFile& file) const {
  return package_of(file).config.is_internal(name);
}

std::optional<std::string> Workspace::entry_path(Diagnostics& diagnostics, const std::string& module) const {
  const std::string& name = module.empty() ? config().name : module;
  if (const auto found = find(name); !found.empty()) return path_of(found.back());
  if (!module.empty() && blame_missing_packages(diagnostics, name, {})) return std::nullopt;
  Diagnostic& error = diagnostics.report(Code::ModuleNotFound, {}, concat("the project has no module `", name, '`'));
  const auto names = std::ranges::to<std::vector<std::string_view>>(std::views::keys(files_));
  if (module.empty()) {
    error.hint = concat("create `", directory_, "src/", name, ".gleam`, or name another module with `--module`");
  } else if (const auto similar = closest(name, names)) {
    error.hint = concat("did you mean `", *similar, "`?");
  }
  return std::nullopt;
}

bool Workspace::blame_missing_packages(Diagnostics& diagnostics, std::string_view module, Location location) const {
  if (packages_.missing.empty()) return false;
  Diagnostic& error = diagnostics.report(Code::MissingPackage, location,
                                         concat("there is no module `", module, "`, and some packages are missing"));
  error.notes.push_back(
      concat("These are not in `", directory_, "build/packages`: ", join(packages_.missing, ", ", std::identity())));
  error.hint = "run `gleam deps download`; xo downloads nothing itself";
  return true;
}

}  // namespace xo::project

#include "project/locate.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "project/paths.hpp"
#include "project/runtime_files.hpp"
#include "syntax/parser.hpp"

namespace xo::project {

namespace {

const RuntimeFile* runtime_file(std::string_view name) {
  for (const RuntimeFile& file : runtime_files()) {
    if (without_extension(file.path) == name) return &file;
  }
  return nullptr;
}

std::filesystem::path normal_path(const std::string& path) {
  return std::filesystem::path(path.empty() ? "." : path).lexically_normal();
}

bool is_standard(std::string_view name) {
  return runtime_file(name) != nullptr && !is_internal_module(name) && !name.starts_with(polyfill_folder);
}

// The runtime imports these itself, so unlike the test frameworks they cannot give way to a project's modules.
bool is_library_module(std::string_view name) {
  return name.starts_with("gleam/") || name.starts_with("xo/");
}

bool is_process_module(std::string_view name) {
  return name.starts_with("gleam/erlang/") || name.starts_with("gleam/otp/");
}

// The standard module that was probably meant: one of a similar name, or with the same last part.
std::optional<std::string_view> similar_standard_module(std::string_view name) {
  const std::vector<std::string_view> modules = standard_modules();
  std::vector<std::string_view> siblings;
  std::string_view directory = name.substr(0, name.size() - last_part(name).size());
  for (const std::string_view module : modules) {
    // `gleam/http` is a package's, and no slip for `xo/http`.
    if (last_part(module) == last_part(name) && !(name.starts_with("gleam/") && module.starts_with("xo/")))
      return module;
    if (module.starts_with(directory)) siblings.push_back(module.substr(directory.size()));
  }
  // A shared `gleam/` would make any two short names look alike.
  auto sibling = closest(last_part(name), siblings);
  if (!sibling) return std::nullopt;
  return *std::ranges::find(modules, concat(directory, *sibling));
}

}  // namespace

std::string normalised(const std::string& path) {
  return normal_path(path).generic_string();
}

bool is_same_path(const std::string& one, const std::string& other) {
  return normal_path(one) == normal_path(other);
}

std::optional<ModuleFile> find_runtime_module(std::string_view name) {
  const RuntimeFile* file = runtime_file(name);
  if (file == nullptr) return std::nullopt;
  const std::string path(file->path);
  return ModuleFile{std::string(name), path, path, text_of(*file), Origin::Runtime};
}

bool has_runtime_module(std::string_view name) {
  return runtime_file(name) != nullptr;
}

bool is_internal_module(std::string_view name) {
  return name.starts_with("xo/internal/");
}

std::vector<std::string_view> standard_modules() {
  std::vector<std::string_view> modules;
  for (const RuntimeFile& file : runtime_files()) {
    if (is_standard(without_extension(file.path))) modules.push_back(without_extension(file.path));
  }
  return modules;
}

Locator::Locator(Diagnostics& diagnostics, const FileSystem& files, const LoadRequest& request,
                 const Workspace* workspace)
    : diagnostics_(diagnostics), files_(files), entry_path_(request.entry_path), workspace_(workspace) {
  if (workspace_ != nullptr) {
    for (const auto& [name, places] : workspace_->files()) {
      for (const ListedFile& place : places) {
        if (workspace_->path_of(place) == entry_path_) listed_entry_ = describe(name, place);
      }
    }
  }
  if (!listed_entry_ && !entry_path_.empty())
    roots_.push_back(entry_path_.substr(0, entry_path_.size() - last_part(entry_path_).size()));
  roots_before_project_ = roots_.size();
  for (const std::string& directory : request.search_path) {
    if (!std::ranges::contains(roots_, as_prefix(directory))) roots_.push_back(as_prefix(directory));
  }
}

std::optional<ModuleFile> Locator::entry() {
  if (listed_entry_) return only_one(in_workspace(listed_entry_->name), {});
  if (!dialect_of(entry_path_)) {
    diagnostics_.report(Code::NotASourceFile, {}, concat('`', entry_path_, "` is not a source file")).hint =
        "give the path of a file whose name ends in `.gleam` or `.xo`";
    return std::nullopt;
  }
  std::string_view file_name = last_part(entry_path_);
  return read({std::string(without_extension(file_name)), entry_path_, std::string(file_name)}, {});
}

std::optional<ModuleFile> Locator::at(const std::string& path) {
  std::vector<std::string> names;
  if (workspace_ != nullptr) {
    for (const auto& [name, places] : workspace_->files()) {
      if (is_same_path(workspace_->path_of(places.back()), path)) names.push_back(name);
    }
  }
  for (const std::string& root : roots_) {
    const std::string inside = normal_path(path).lexically_relative(normal_path(root)).generic_string();
    if (!inside.empty() && !inside.starts_with("../")) names.emplace_back(without_extension(inside));
  }
  for (const std::string& name : names) {
    if (auto file = find(name, std::nullopt); file && is_same_path(file->path, path)) return file;
  }
  diagnostics_.report(Code::ModuleNotFound, {}, concat('`', path, "` is no module that the entry could import")).hint =
      "it must be in the project, below the entry's directory or below one of `-I`, and no other may hide it";
  return std::nullopt;
}

std::optional<ModuleFile> Locator::find(std::string_view name, std::optional<Location> import) {
  if (is_built_in(name) && (is_library_module(name) || namesakes_of_built_in(name).empty()))
    return find_runtime_module(name);
  Files found = search(name);
  if (!found.empty()) return only_one(std::move(found), import.value_or(Location()));
  if (import) report_missing(name, *import);
  return std::nullopt;
}

Locator::Files Locator::search(std::string_view name) const {
  Files found;
  for (size_t index = 0; index <= roots_.size() && found.empty(); ++index) {
    if (index == roots_before_project_) found = in_workspace(name);
    if (index < roots_.size() && found.empty()) found = in_root(index, name);
  }
  return found;
}

bool Locator::is_copy_of_package(const ModuleFile& file) const {
  // If this is no copy, loading it reports its faults.
  Context scratch;
  const FileId id = scratch.sources.add(file.path, files_.read(file.path).value_or(""));
  return is_copy_of_bundled_module(file.name, syntax::parse(scratch, id, {*dialect_of(file.path)}));
}

// xo's processes stand in for gleam_erlang 1.x. Only the versions before that have a module `gleam/erlang`.
bool Locator::is_built_in(std::string_view name) {
  if (!is_standard(name) || !is_process_module(name)) return is_standard(name);
  if (!has_own_processes_) {
    const Files found = search("gleam/erlang/process");
    has_own_processes_ = !search("gleam/erlang").empty() || (!found.empty() && !is_copy_of_package(found.front()));
  }
  return !*has_own_processes_;
}

std::vector<ModuleFile> Locator::polyfills(std::string_view module) {
  const std::string name = concat(module, polyfill_suffix);
  Files polyfills;
  const auto add = [&](Files found) {
    if (found.empty()) return;
    if (auto file = only_one(std::move(found), {})) polyfills.push_back(std::move(*file));
  };
  const auto add_roots = [&](size_t begin, size_t end) {
    for (size_t index = end; index-- > begin;) add(in_root(index, name));
  };
  add_roots(roots_before_project_, roots_.size());
  for (ModuleFile& file : in_workspace(name)) add({std::move(file)});
  add_roots(0, roots_before_project_);
  return polyfills;
}

bool Locator::allows(const ListedFile& importer, const std::string& name, Location import) {
  const std::span<const ListedFile> places = workspace_->find(name);
  if (is_built_in(name)) {
    if (const Files hidden = is_library_module(name) ? namesakes_of_built_in(name) : Files(); !hidden.empty()) {
      diagnostics_
          .report(Code::AmbiguousModule, import,
                  concat("the module `", name, "` is both in the standard library and `", hidden.front().path, '`'))
          .hint = "rename or remove the file";
    }
    return true;
  }
  if (places.size() != 1 || importer.folder == Folder::Polyfills) return true;
  const ListedFile& imported = places.front();
  const Package& package = workspace_->package_of(imported);
  const auto refuse = [&](std::string_view reason, std::string hint) {
    diagnostics_.report(Code::UnavailableModule, import, concat('`', name, "` cannot be imported here, ", reason))
        .hint = std::move(hint);
    return false;
  };
  if (!importer.is_own()) return !imported.is_own() || refuse("because it belongs to the project that uses this", "");
  if (importer.folder == Folder::Source) {
    if (imported.folder == Folder::Development || imported.folder == Folder::Test)
      return refuse("because it is only for development", concat("move `", imported.path, "` into `src/`"));
    if (package.is_for_development)
      return refuse("because its package is only for development",
                    concat("list `", package.config.name, "` under `[dependencies]` in `gleam.toml`"));
  }
  if (!imported.is_own() && workspace_->is_internal(name, imported)) {
    diagnostics_
        .report(Code::InternalImport, import,
                concat('`', name, "` is internal to the package `", package.config.name, '`'))
        .notes.emplace_back("It may change in any release.");
  }
  return true;
}

ModuleFile Locator::describe(std::string_view name, const ListedFile& listed) const {
  const Package& package = workspace_->package_of(listed);
  return {.name = std::string(name),
          .path = workspace_->path_of(listed),
          .relative_path = listed.path,
          .origin = listed.is_own() ? Origin::User : Origin::Dependency,
          .listed = &listed,
          .provenance = {package.is_from_hex ? Provenance::Kind::HexPackage : Provenance::Kind::OtherPackage,
                         package.config.name}};
}

Locator::Files Locator::in_workspace(std::string_view name) const {
  Files found;
  if (workspace_ == nullptr) return found;
  for (const ListedFile& listed : workspace_->find(name)) found.push_back(describe(name, listed));
  return found;
}

// A file that exists but cannot be read comes without its text, so that `read` tries again and reports why.
Locator::Files Locator::in_root(size_t index, std::string_view name) const {
  const std::string& root = roots_[index];
  const Provenance provenance{index < roots_before_project_ ? Provenance::Kind::BesideEntry
                                                            : Provenance::Kind::SearchPath};
  Files found;
  for (const FileType& type : file_types) {
    const std::string relative_path = concat(name, type.extension);
    auto text = files_.read(root + relative_path);
    if (text || !text.error().missing)
      found.push_back({std::string(name), root + relative_path, relative_path, std::move(text).value_or(""),
                       Origin::User, nullptr, provenance});
  }
  return found;
}

// A built-in module takes the place of only its own package's.
Locator::Files Locator::namesakes_of_built_in(std::string_view name) const {
  Files found = in_workspace(name);
  std::erase_if(found, [&](const ModuleFile& file) {
    if (is_built_in_package(name, file.provenance.package)) return true;
    // Some projects keep a copy of gleeunit among their tests.
    return name == "gleeunit" && is_copy_of_package(file);
  });
  return found;
}

std::optional<ModuleFile> Locator::only_one(Files found, Location import) {
  if (found.size() == 1) return read(std::move(found.front()), import);
  diagnostics_
      .report(Code::AmbiguousModule, import,
              concat("the module `", found[0].name, "` is both `", found[0].path, "` and `", found[1].path, '`'))
      .hint = "rename or remove one of the files";
  return std::nullopt;
}

std::optional<ModuleFile> Locator::read(ModuleFile file, Location import) {
  if (file.text.empty()) {
    auto text = files_.read(file.path);
    if (!text) {
      diagnostics_.report(Code::UnreadableFile, import, concat("cannot read `", file.path, "`: ", text.error().reason));
      return std::nullopt;
    }
    file.text = std::move(*text);
  }
  if (file.text.size() <= file_size_limit) return file;
  diagnostics_
      .report(Code::FileTooLarge, import, concat('`', file.path, "` is larger than ", file_size_limit >> 20, " MiB"))
      .hint = "split it into several modules";
  return std::nullopt;
}

void Locator::report_missing(std::string_view name, Location import) {
  if (has_blamed_packages_) return;
  has_blamed_packages_ = workspace_ != nullptr && workspace_->blame_missing_packages(diagnostics_, name, import);
  if (has_blamed_packages_) return;
  Diagnostic& error = diagnostics_.report(Code::ModuleNotFound, import, concat("there is no module `", name, '`'));
  std::string& note = error.notes.emplace_back("it is not in the standard library");
  if (workspace_ != nullptr) note += ", the project or its packages";
  if (!roots_.empty()) note += ", and these files do not exist:";
  for (const std::string& root : roots_) {
    for (const FileType& type : file_types) append(note, "\n  ", root, name, type.extension);
  }
  std::optional<std::string_view> similar = similar_standard_module(name);
  if (!similar && workspace_ != nullptr)
    similar = closest(name, std::ranges::to<std::vector<std::string_view>>(std::views::keys(workspace_->files())));
  error.hint =
      workspace_ == nullptr ? "name the directory that holds it with `-I`" : "add its package with `gleam add`";
  if (similar) error.hint = concat("did you mean `", *similar, "`?");
}

}  // namespace xo::project

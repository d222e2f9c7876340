#include "project/locate.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "project/runtime_files.hpp"

namespace xo::project {
namespace {

struct FileType {
  std::string_view extension;
  ast::Dialect dialect;
};

constexpr std::array file_types{FileType{".gleam", ast::Dialect::Gleam}, FileType{".xo", ast::Dialect::Xo}};

const FileType* file_type_of(std::string_view path) {
  for (const FileType& type : file_types) {
    if (path.ends_with(type.extension)) return &type;
  }
  return nullptr;
}

std::string_view without_extension(std::string_view path) {
  return path.substr(0, path.rfind('.'));
}

std::string_view last_part(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// The standard module that was probably meant: one of a similar name, or with the same last part.
std::optional<std::string_view> similar_standard_module(std::string_view name) {
  std::vector<std::string_view> modules;
  std::vector<std::string_view> siblings;
  std::string_view directory = name.substr(0, name.size() - last_part(name).size());
  for (const RuntimeFile& file : runtime_files()) {
    std::string_view module = without_extension(file.path);
    if (is_internal_module(module)) continue;
    if (last_part(module) == last_part(name)) return module;
    modules.push_back(module);
    if (module.starts_with(directory)) siblings.push_back(module.substr(directory.size()));
  }
  // A shared `gleam/` would make any two short names look alike.
  auto sibling = closest(last_part(name), siblings);
  if (!sibling) return std::nullopt;
  return *std::ranges::find(modules, concat(directory, *sibling));
}

}  // namespace

std::optional<ModuleFile> find_runtime_module(std::string_view name) {
  for (const RuntimeFile& file : runtime_files()) {
    const FileType* type = file_type_of(file.path);
    if (type == nullptr || without_extension(file.path) != name) continue;
    std::string path(file.path);
    return ModuleFile{std::string(name), path, path, std::string(file.text), type->dialect, Origin::Runtime};
  }
  return std::nullopt;
}

bool is_internal_module(std::string_view name) {
  return name.starts_with("xo/internal/");
}

Locator::Locator(Diagnostics& diagnostics, const FileSystem& files, const LoadRequest& request)
    : diagnostics_(diagnostics), files_(files), entry_path_(request.entry_path) {
  roots_.push_back(entry_path_.substr(0, entry_path_.size() - last_part(entry_path_).size()));
  for (const std::string& directory : request.search_path) {
    std::string root = directory.empty() || directory.ends_with('/') ? directory : directory + '/';
    if (!std::ranges::contains(roots_, root)) roots_.push_back(std::move(root));
  }
}

std::optional<ModuleFile> Locator::entry() {
  const FileType* type = file_type_of(entry_path_);
  if (type == nullptr) {
    diagnostics_.report(Code::NotASourceFile, {}, concat('`', entry_path_, "` is not a source file")).hint =
        "give the path of a file whose name ends in `.gleam` or `.xo`";
    return std::nullopt;
  }
  auto text = files_.read(entry_path_);
  if (!text) {
    report_unreadable(entry_path_, text.error(), {});
    return std::nullopt;
  }
  std::string_view file_name = last_part(entry_path_);
  return within_limit(
      {std::string(without_extension(file_name)), entry_path_, std::string(file_name), std::move(*text), type->dialect},
      {});
}

std::optional<ModuleFile> Locator::imported(std::string_view name, Location import, Origin importer) {
  if (auto file = find_runtime_module(name)) return file;
  std::vector<std::string> tried;
  for (const std::string& root : importer == Origin::User ? std::span(roots_) : std::span<std::string>()) {
    std::vector<ModuleFile> found;
    for (const FileType& type : file_types) {
      std::string relative_path = concat(name, type.extension);
      const std::string& path = tried.emplace_back(root + relative_path);
      if (auto text = files_.read(path)) {
        found.push_back({std::string(name), path, relative_path, std::move(*text), type.dialect});
      } else if (!text.error().missing) {
        report_unreadable(path, text.error(), import);
        return std::nullopt;
      }
    }
    if (found.empty()) continue;
    if (found.size() == 1) return within_limit(std::move(found.front()), import);
    diagnostics_
        .report(Code::AmbiguousModule, import,
                concat("the module `", name, "` is both `", found[0].path, "` and `", found[1].path, '`'))
        .hint = "rename or remove one of the files";
    return std::nullopt;
  }
  report_missing(name, import, tried);
  return std::nullopt;
}

std::optional<ModuleFile> Locator::within_limit(ModuleFile file, Location import) {
  if (file.text.size() <= file_size_limit) return file;
  diagnostics_
      .report(Code::FileTooLarge, import, concat('`', file.path, "` is larger than ", file_size_limit >> 20, " MiB"))
      .hint = "split it into several modules";
  return std::nullopt;
}

void Locator::report_unreadable(const std::string& path, const ReadError& error, Location import) {
  diagnostics_.report(Code::UnreadableFile, import, concat("cannot read `", path, "`: ", error.reason));
}

void Locator::report_missing(std::string_view name, Location import, const std::vector<std::string>& tried) {
  Diagnostic& error = diagnostics_.report(Code::ModuleNotFound, import, concat("there is no module `", name, '`'));
  std::string& note = error.notes.emplace_back("it is not in the standard library");
  if (!tried.empty()) note += ", and these files do not exist:";
  for (const std::string& path : tried) append(note, "\n  ", path);
  auto similar = similar_standard_module(name);
  error.hint = similar ? concat("did you mean `", *similar, "`?") : "name the directory that holds it with `-I`";
}

}  // namespace xo::project

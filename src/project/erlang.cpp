#include "project/erlang.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "project/atoms.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"
#include "syntax/parser.hpp"

namespace xo::project {
namespace {

constexpr std::string_view otp_folder = "xo/internal/otp/";

std::string directory_of(std::string_view path) {
  return std::string(path.substr(0, path.size() - last_part(path).size()));
}

std::string gleam_name_of(std::string_view erlang_module) {
  std::string name(erlang_module);
  std::ranges::replace(name, '@', '/');
  return name;
}

}  // namespace

const ast::External* erlang_external(const ast::Function& function) {
  const std::vector<ast::External>& externals = function.attributes.externals;
  const auto found = std::ranges::find(externals, ast::Target::Erlang, &ast::External::target);
  return found == externals.end() ? nullptr : &*found;
}

const Workspace* ErlangFiles::workspace() {
  // Loading has reported its faults.
  Context scratch;
  if (!workspace_ && request_.directory) workspace_ = Workspace::open(scratch, files_, *request_.directory);
  return workspace_ ? &*workspace_ : nullptr;
}

const std::vector<Application>& ErlangFiles::applications() {
  if (!applications_)
    applications_ = workspace() != nullptr ? find_applications(files_, *workspace_) : std::vector<Application>();
  return *applications_;
}

std::vector<std::string> ErlangFiles::modules_of(std::string_view package) {
  if (workspace() == nullptr) return {};
  const auto is_its = [&](const ListedFile& file) {
    return file.folder == Folder::Source && workspace_->package_of(file).config.name == package;
  };
  std::set<std::string> names;
  for (const auto& [name, file] : workspace_->erlang_files()) {
    if (is_its(file)) names.insert(name);
  }
  for (const auto& [path, files] : workspace_->files()) {
    std::string name = path;
    std::ranges::replace(name, '/', '@');
    if (std::ranges::any_of(files, is_its)) names.insert(std::move(name));
  }
  return {names.begin(), names.end()};
}

std::optional<ErlangFile> ErlangFiles::read(const std::string& path, Origin origin) {
  auto text = files_.read(path);
  if (!text && !text.error().missing)
    context_.diagnostics.report(Code::UnreadableFile, {}, concat("cannot read `", path, "`: ", text.error().reason));
  if (!text) return std::nullopt;
  if (text->size() > file_size_limit) {
    context_.diagnostics.report(Code::FileTooLarge, {},
                                concat('`', path, "` is larger than ", file_size_limit >> 20, " MiB"));
    return std::nullopt;
  }
  const bool is_in_project = request_.directory && path.starts_with(*request_.directory) &&
                             !path.substr(request_.directory->size()).starts_with('/');
  std::string relative_path = is_in_project ? path.substr(request_.directory->size()) : std::string(last_part(path));
  return ErlangFile{context_.sources.add(path, *std::move(text)), std::move(relative_path), origin};
}

std::optional<ErlangFile> ErlangFiles::own_module(const std::string& name, FileId user) {
  if (const auto found = std::ranges::find(applications(), name, &Application::module); found != applications().end())
    return ErlangFile{context_.sources.add(found->path, found->text), std::string(last_part(found->path)),
                      Origin::Dependency};
  // A downloaded package comes with its Gleam modules compiled to Erlang.
  const std::string gleam_name = gleam_name_of(name);
  if (has_runtime_module(gleam_name) || (workspace() != nullptr && !workspace_->find(gleam_name).empty()))
    return std::nullopt;
  if (const ListedFile* listed = workspace_ ? workspace_->erlang_file(name) : nullptr)
    return read(workspace_->path_of(*listed), listed->is_own() ? Origin::User : Origin::Dependency);
  std::vector<std::string> directories{directory_of(request_.entry_path)};
  if (user) directories.insert(directories.begin(), directory_of(context_.sources[user].path()));
  directories.append_range(request_.search_path);
  for (const std::string& directory : directories) {
    if (auto file = read(concat(as_prefix(directory), name, ".erl"), Origin::User)) return file;
  }
  return std::nullopt;
}

std::optional<ErlangFile> ErlangFiles::bundled(const std::string& name) {
  std::optional<ModuleFile> file = find_runtime_module(name);
  if (!file) return std::nullopt;
  return ErlangFile{context_.sources.add(file->path, std::move(file->text)), file->path};
}

std::optional<ErlangFile> ErlangFiles::bundled_module(std::string_view name) {
  if (name != packages_module) return bundled(concat(otp_folder, name));
  const std::string path = concat(otp_folder, name, ".erl");
  return ErlangFile{context_.sources.add(path, packages_module_text(workspace())), path};
}

std::optional<ErlangFile> ErlangFiles::header(FileId user, const std::string& path) {
  const std::string beside = directory_of(context_.sources[user].path());
  std::vector<std::string> candidates{below(beside, path), below(beside + "../include/", path)};
  for (const Package& package : workspace() != nullptr ? workspace_->packages() : std::span<const Package>()) {
    const std::string directory = workspace_->path_of({package.directory});
    if (path.starts_with(package.config.name + '/'))
      candidates.push_back(directory + path.substr(package.config.name.size() + 1));
    if (beside.starts_with(directory))
      candidates.append_range(std::array{below(directory + "include/", path), below(directory + "src/", path)});
  }
  if (beside.starts_with(otp_folder)) candidates.clear();
  for (const std::string& candidate : candidates) {
    if (auto file = read(candidate, Origin::Dependency)) return file;
  }
  return bundled(concat(otp_folder, "include/", without_extension(last_part(path)))).or_else([&] {
    return record_header(last_part(path));
  });
}

// The official compiler writes `module_Variant.hrl` for each variant whose fields all have labels.
std::optional<ErlangFile> ErlangFiles::record_header(std::string_view file_name) {
  const std::string_view stem = without_extension(file_name);
  const size_t gap = stem.rfind('_');
  if (gap == std::string_view::npos) return std::nullopt;
  Context scratch;
  const std::optional<ModuleFile> file = Locator(scratch.diagnostics, files_, request_, workspace())
                                             .find(gleam_name_of(stem.substr(0, gap)), std::nullopt);
  if (!file) return std::nullopt;
  const FileId id = scratch.sources.add(file->path, file->text);
  const ast::Module module = syntax::parse(
      scratch, id, {dialect_of(file->path).value_or(ast::Dialect::Gleam), file->origin == Origin::Runtime});
  for (const ast::CustomType& type : module.types) {
    for (const ast::Variant& variant : type.variants) {
      const auto has_label = [](const ast::Field& field) { return static_cast<bool>(field.label.symbol); };
      if (scratch.symbols[variant.name.symbol] != stem.substr(gap + 1) ||
          !std::ranges::all_of(variant.fields, has_label))
        continue;
      const std::string fields = join(variant.fields, ", ", [&](const ast::Field& field) {
        return concat('\'', scratch.symbols[field.label.symbol], '\'');
      });
      const std::string text = concat("-record('", atom_of_constructor(stem.substr(gap + 1)), "', {", fields, "}).\n");
      return ErlangFile{context_.sources.add(std::string(file_name), text), std::string(file_name), Origin::Dependency};
    }
  }
  return std::nullopt;
}

}  // namespace xo::project

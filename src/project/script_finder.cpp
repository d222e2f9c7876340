#include "project/script_finder.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "project/paths.hpp"
#include "project/script_library.hpp"

namespace xo::project {
namespace {

constexpr auto reserved_script_words = std::to_array<std::string_view>(
    {"arguments", "await",     "break",  "case",     "catch",   "class",      "const",     "constructor", "continue",
     "debugger",  "default",   "delete", "do",       "else",    "enum",       "eval",      "export",      "extends",
     "false",     "finally",   "for",    "function", "if",      "implements", "import",    "in",          "instanceof",
     "interface", "let",       "new",    "null",     "package", "private",    "protected", "prototype",   "public",
     "return",    "static",    "super",  "switch",   "then",    "this",       "throw",     "true",        "try",
     "typeof",    "undefined", "var",    "void",     "while",   "with",       "yield"});

constexpr auto code_extensions =
    std::to_array<std::string_view>({".mjs", ".js", ".cjs", ".ts", ".mts", ".cts", ".jsx", ".tsx"});

bool is_code_path(std::string_view path) {
  return std::ranges::any_of(code_extensions, [&](std::string_view each) { return path.ends_with(each); });
}

// A specifier is a URL.
std::string path_in_specifier(std::string_view specifier) {
  specifier = specifier.substr(0, specifier.find_first_of("?#"));
  std::string path;
  for (; !specifier.empty(); specifier.remove_prefix(1)) {
    uint8_t byte = 0;
    const bool is_escape = specifier.size() > 2 && specifier[0] == '%' &&
                           std::from_chars(&specifier[1], &specifier[2] + 1, byte, 16).ptr == &specifier[2] + 1;
    path += is_escape ? static_cast<char>(byte) : specifier[0];
    if (is_escape) specifier.remove_prefix(2);
  }
  return path;
}

std::string_view folder_of_place(std::string_view place) {
  return place.substr(0, place.find('/') + 1);
}

}  // namespace

std::string script_name_of(std::string_view name) {
  return concat(name, std::ranges::contains(reserved_script_words, name) ? "$" : "");
}

std::vector<ModuleFile> ScriptFinder::follow(Project& project) {
  uses_downloaded_library_ = project.is_script;
  if (modules_followed_ == 0) scripts_->first_extra_module = project.modules.size();
  const auto new_modules = project.modules.ids_from(std::exchange(modules_followed_, project.modules.size()));
  for (const ModuleId id : new_modules) {
    const Module& module = project.modules[id];
    const std::string name(context_.symbols[module.name]);
    const std::string& path = context_.sources[module.syntax.file].path();
    scripts_->module_places.try_emplace(name, folders_.place_of_module(name, path, module.origin));
  }
  for (const ModuleId id : new_modules) add_externals(project.modules[id], project.prefers_javascript);
  for (; scripts_linked_ < scripts_->all.size(); ++scripts_linked_) link_imports(ScriptId(scripts_linked_));
  if (!scripts_->externals.empty() || project.is_script) project.scripts = scripts_;
  return std::exchange(imported_, {});
}

void ScriptFinder::add_externals(const Module& module, bool prefers_externals) {
  const Importer importer{scripts_->module_places.find(context_.symbols[module.name])->second,
                          context_.sources[module.syntax.file].path()};
  for (const ast::Function& function : module.syntax.functions) {
    for (const ast::External& external : function.attributes.externals) {
      if (external.target != ast::Target::JavaScript || (function.body && !prefers_externals)) continue;
      scripts_->externals[{module.syntax.file, function.span.begin}] = link(
          importer, {ScriptImport::Kind::Static, external.module, external.span, {{external.name, external.span}}});
    }
  }
}

void ScriptFinder::link_imports(ScriptId id) {
  const Importer importer{scripts_->all[id].place, scripts_->all[id].path};
  std::vector<ScriptLink> links;
  for (ScriptImport& import : std::exchange(scripts_->all[id].outline.imports, {})) {
    if (import.kind == ScriptImport::Kind::Computed) {
      links.append_range(candidates(importer, import));
    } else {
      links.push_back(link(importer, std::move(import)));
    }
  }
  scripts_->all[id].links = std::move(links);
}

ScriptLink ScriptFinder::link(const Importer& importer, ScriptImport import) {
  ScriptLink made{std::move(import)};
  if (!is_relative_specifier(made.specifier)) return made;
  const std::string relative = path_in_specifier(made.specifier);
  resolve(made, importer, relative);
  // `require` completes a name.
  const bool is_completed = made.kind == ScriptImport::Kind::Required || made.kind == ScriptImport::Kind::Possible;
  for (const std::string_view ending : {".js", ".json", "/index.js"}) {
    if (!made.target && is_completed) resolve(made, importer, concat(relative, ending));
  }
  if (made.target || !made.fault.empty()) return made;
  const std::vector<std::string> paths = folders_.paths_of(path_from(importer.place, relative));
  made.fault = concat("there is no file or module at `", made.specifier, '`');
  if (paths.empty() && folders_.is_in_package(importer.place)) {
    made.hint = "a package's `src/`, `dev/` and `test/` are one folder, and another package's is `../PACKAGE/`";
  } else {
    made.hint = concat("create `", paths.empty() ? path_from(importer.path, relative) : paths.front(), '`');
  }
  return made;
}

// By the official target's rules, and failing those by where the files really are.
void ScriptFinder::resolve(ScriptLink& link, const Importer& importer, const std::string& relative) {
  link.fault.clear();
  const std::string path = path_from(importer.path, relative);
  const bool is_outside = importer.place.starts_with(outside_folder);
  const std::string place = is_outside ? folders_.place_of_file(path) : path_from(importer.place, relative);
  if (find_supplied(link, place)) return;
  if (find_file(link, folders_.paths_of(place), place.starts_with("../") ? "" : place)) return;
  if (!find_file(link, {path}, "")) find_module(link, importer, place);
}

bool ScriptFinder::find_supplied(ScriptLink& link, const std::string& place) {
  const std::string supplied = place == "gleam_stdlib/dict.mjs" ? std::string(dict_place) : place;
  if (place == prelude_place || supplied != place || (place == values_place && !libraries_.empty())) {
    link.target = known_.contains(supplied) ? known_[supplied] : add({Script::Kind::Supplied, supplied, place});
  } else if (place == library_place) {
    if (uses_downloaded_library_ && find_file(link, folders_.paths_of(place), place)) return true;
    const std::string text = library_script(link);
    const std::string version = concat(without_extension(place), '-', libraries_.size(), ".mjs");
    link.target = libraries_.contains(text) ? libraries_[text] : libraries_[text] = add_generated(version, text);
  } else if (place == concat(folder_of_place(place), "gleam.mjs") && place.contains('/') && !place.starts_with("../")) {
    link.target = add_generated(place, concat("export * from \"../", prelude_place, "\";\n"));
  }
  return static_cast<bool>(link.target);
}

// Without a place, the file has the one that its path gives it. Says whether the search is over.
bool ScriptFinder::find_file(ScriptLink& link, const std::vector<std::string>& paths, const std::string& place) {
  Script found;
  for (const std::string& path : paths) {
    const std::string own_place = place.empty() ? folders_.place_of_file(path) : place;
    if (known_.contains(own_place)) return static_cast<bool>(link.target = known_[own_place]);
    auto text = files_.read(path);
    if (!text && !text.error().missing) link.fault = concat("cannot read `", path, "`: ", text.error().reason);
    // The bindings of `app.gleam` may lie beside it.
    if (!text || text->starts_with(generated_script_notice)) continue;
    if (!found.path.empty()) link.fault = concat('`', link.specifier, "` is both `", found.path, "` and `", path, '`');
    found = {is_code_path(path) ? Script::Kind::Code : Script::Kind::Data, own_place, path, std::move(*text)};
  }
  if (!link.fault.empty() || found.path.empty()) return !link.fault.empty();
  link.target = add(std::move(found));
  return true;
}

bool ScriptFinder::find_module(ScriptLink& link, const Importer& importer, const std::string& place) {
  if (!place.ends_with(".mjs") || place.starts_with("../") || !place.contains('/')) return false;
  std::string name(without_extension(std::string_view(place).substr(folder_of_place(place).size())));
  const bool is_old = uses_downloaded_library_ && name == "gleam/dynamic" && folders_.has_old_dynamic();
  if (is_old) name = old_dynamic_module;
  std::optional<ModuleFile> file = is_old ? find_runtime_module(name) : locator_.find(name, std::nullopt);
  if (!file) return false;
  const std::string home = folders_.place_of_module(name, file->path, file->origin);
  // Outside a project, packages have no names.
  if (!is_old && home != place && folders_.is_in_package(home) && folders_.is_in_package(place)) {
    const std::string_view package = folder_of_place(home);
    link.fault = concat("the module `", name, "` is in the package `", package.substr(0, package.size() - 1), '`');
    link.hint =
        concat("write `", std::filesystem::path(home).lexically_relative(path_from(importer.place, "")).string(), '`');
    return true;
  }
  ScriptId& known = known_modules_[name];
  if (!known) {
    known = scripts_->all.add({Script::Kind::Module, home, name});
    imported_.push_back(std::move(*file));
  }
  link.target = known;
  return true;
}

// All that the specifier could be the start of. If nothing is known of it, that is the importer's whole package.
std::vector<ScriptLink> ScriptFinder::candidates(const Importer& importer, const ScriptImport& computed) {
  if (!computed.specifier.empty() && !is_relative_specifier(computed.specifier)) return {};
  std::string start = path_from(importer.place, computed.specifier);
  if (computed.specifier.empty() || !start.contains('/') || start.starts_with("../"))
    start = folder_of_place(importer.place);
  const std::string directory = path_from(start, "");
  std::vector<std::string> places;
  // Outside a project, anything may lie below the entry's directory.
  const bool is_deep = folders_.is_in_package(directory) || directory != folder_of_place(directory);
  for (const std::string& path : folders_.paths_of(directory)) list_places(path, directory, is_deep, places);

  std::vector<ScriptLink> links;
  for (const std::string& place : places) {
    if (!place.starts_with(start)) continue;
    ScriptLink made{{.kind = ScriptImport::Kind::Computed, .span = computed.span, .takes_all = true}};
    const std::string stem(without_extension(place));
    if (!dialect_of(place)) {
      find_file(made, folders_.paths_of(place), place);
    } else if (may_be_imported_unseen(stem.substr(folder_of_place(stem).size()))) {
      find_module(made, importer, stem + ".mjs");
    }
    if (made.target) links.push_back(std::move(made));
  }
  return links;
}

// A module that nothing imports may be a test, or outside a project another program.
bool ScriptFinder::may_be_imported_unseen(const std::string& module) {
  if (module.ends_with(polyfill_suffix)) return false;
  if (scripts_->module_places.contains(module)) return true;
  const std::optional<ModuleFile> file = locator_.find(module, std::nullopt);
  return file && (file->listed != nullptr ? file->listed->folder == Folder::Source : module.contains('/'));
}

void ScriptFinder::list_places(const std::string& directory, const std::string& place, bool is_deep,
                               std::vector<std::string>& found) const {
  for (const std::string& name :
       files_.list(directory.empty() ? "./" : directory).value_or(std::vector<std::string>())) {
    if (name.starts_with('.') || name == "node_modules/" || name == "build/" || name.ends_with(".ffi/")) continue;
    if (name.ends_with('/') && is_deep) list_places(directory + name, place + name, true, found);
    if (is_code_path(name) || name.ends_with(".json") || dialect_of(name)) found.push_back(place + name);
  }
}

ScriptId ScriptFinder::add(Script script) {
  if (script.kind == Script::Kind::Code) {
    script.text = SourceFile({}, std::move(script.text)).text();
    script.outline = outline_script(script.text);
  }
  ScriptId& known = known_[script.place];
  return known = scripts_->all.add(std::move(script));
}

ScriptId ScriptFinder::add_generated(const std::string& place, const std::string& text) {
  return known_.contains(place) ? known_[place]
                                : add({Script::Kind::Code, place, place, concat(generated_script_notice, text)});
}

}  // namespace xo::project

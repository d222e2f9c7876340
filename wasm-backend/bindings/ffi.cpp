#include "wasm-backend/bindings/ffi.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "ffi/faults.hpp"
#include "wasm-backend/bindings/ffi_modules.hpp"
#include "wasm-backend/bindings/javascript.hpp"

namespace xo::wasm {
namespace {

using project::Script;
using project::ScriptId;
using project::ScriptLink;

constexpr std::string_view index_place = "index.mjs", late_place = "late.mjs", late_names_place = "late-names.mjs";

std::string supplied_script(std::string_view place) {
  std::string text = host_file(concat("ffi/", place.substr(0, place.rfind('.')), ".js"));
  for (size_t at = 0; (at = text.find(".js\";", at)) != std::string::npos;) text.insert(at + 1, "m");
  return text;
}

std::string variable_of(const core::Interface& interface, const core::HostImport& import) {
  return concat("external", &import - interface.imports.data());
}

}  // namespace

bool has_ffi(const Bindings& bindings) {
  return std::ranges::contains(bindings.interface.imports, core::Style::Official, &core::HostImport::style);
}

FfiDirectory::FfiDirectory(const Bindings& bindings)
    : bindings_(bindings),
      scripts_(*bindings.interface.scripts),
      layout_(scripts_, bindings.interface.reached_scripts) {
  find_late_files();
}

void FfiDirectory::find_late_files() {
  std::map<ScriptId, std::vector<ScriptId>> importers;
  std::vector<ScriptId> pending;
  for (const ScriptId id : bindings_.interface.reached_scripts) {
    for (const ScriptLink& link : scripts_.all[id].links) {
      importers[link.target].push_back(id);
      if (is_late(link)) pending.push_back(id);
    }
  }
  while (!pending.empty()) {
    const ScriptId id = pending.back();
    pending.pop_back();
    if (late_.insert(id).second) pending.append_range(importers[id]);
  }
  // An external may name a Gleam function itself.
  for (const core::HostImport& import : bindings_.interface.imports) {
    if (import.link != nullptr && is_late(*import.link)) late_.insert(import.link->target);
  }
}

bool FfiDirectory::is_late(const ScriptLink& link) const {
  if (!link.target) return false;
  if (scripts_.all[link.target].kind != Script::Kind::Module) return late_.contains(link.target);
  const auto exports = bindings_.interface.script_exports.find(scripts_.all[link.target].path);
  if (exports == bindings_.interface.script_exports.end()) return false;
  const auto is_compiled = [&](const project::ScriptName& name) { return exports->second.contains(name.text); };
  return link.takes_all || std::ranges::any_of(link.names, is_compiled);
}

std::string FfiDirectory::import_function(const core::HostImport& import) {
  const std::string variable = variable_of(bindings_.interface, import);
  if (is_late(*import.link)) return concat("((...values) => late.names.", variable, "(...values))");
  return variables_.emplace_back(variable);
}

void FfiDirectory::import_module(const std::string& variable, const std::string& module) {
  if (module != "gleam") modules_.insert(module);
  import_place(variable, module == "gleam" ? std::string(project::prelude_place) : layout_.place_of_module(module));
}

void FfiDirectory::import_place(const std::string& variable, const std::string& place) {
  variables_.push_back(variable);
  append(index_, "export * as ", variable, " from ", quote_url(place), ";\n");
}

std::string FfiDirectory::import_statement() const {
  const std::string names = concat("{ ", late_.empty() ? "" : "late, ", join(variables_, ", ", std::identity()), " }");
  const std::string url = quote_url(concat(bindings_.name, ".ffi/", index_place));
  return is_deferred() ? concat("const ", names, " = await import(", url, ");\n")
                       : concat("import ", names, " from ", url, ";\n");
}

std::string FfiDirectory::late_statement() const {
  return late_.empty() ? "" : concat("await import(", quote_url(concat(bindings_.name, ".ffi/", late_place)), ");\n");
}

std::string FfiDirectory::export_statement(const core::HostImport& import) const {
  const std::string variable = variable_of(bindings_.interface, import);
  const ScriptId target = import.link->target;
  const std::string from = target ? quote_url(layout_.place_of(target)) : quote(import.specifier);
  // Node finds only some of the names that such a file exports.
  if (target && scripts_.all[target].is_commonjs() && import.name != "default") {
    return concat("import ", variable, "File from ", from, ";\nexport const ", variable, " = ", variable, "File[",
                  quote(import.name), "];\n");
  }
  return concat("export { ", import.name, " as ", variable, " } from ", from, ";\n");
}

// A late file can call Gleam, and Gleam another such file, before `late.mjs` has finished. So that first imports a file
// which hands its live bindings over.
void FfiDirectory::add_indexes(std::map<std::string, std::string>& files) const {
  std::vector<const core::HostImport*> imports;
  for (const core::HostImport& import : bindings_.interface.imports) {
    if (import.link != nullptr) imports.push_back(&import);
  }
  // A module's files were found before those of the modules that import it.
  std::ranges::stable_sort(imports, {}, [](const core::HostImport* import) { return import->link->target; });
  std::string& index = files[std::string(index_place)] = concat(generated_notice, index_);
  std::string late;
  std::vector<std::string> names;
  for (const core::HostImport* import : imports) {
    (is_late(*import->link) ? late : index) += export_statement(*import);
    if (is_late(*import->link)) names.push_back(variable_of(bindings_.interface, *import));
  }
  if (names.empty()) return;
  index += "export const late = {};\n";
  files[std::string(late_place)] = concat(generated_notice, "import ", quote_url(late_names_place), ";\n", late);
  const auto getter = [](const std::string& name) { return concat("  get ", name, "() { return ", name, "; },\n"); };
  files[std::string(late_names_place)] =
      concat(generated_notice, "import { late } from ", quote_url(index_place), ";\nimport { ",
             join(names, ", ", std::identity()), " } from ", quote_url(late_place), ";\nlate.names = {\n",
             join(names, "", getter), "};\n");
}

void FfiDirectory::report_faults(Context& context, const std::map<std::string, std::string>& files) const {
  ffi::Linking linking{.is_page = bindings_.is_page};
  for (const core::HostImport& import : bindings_.interface.imports) {
    if (import.link != nullptr) linking.externals.emplace_back(import.link, import.location);
  }
  linking.written = [&](ScriptId id) -> std::string_view { return files.at(layout_.place_of(id)); };
  linking.refusal = [&](const std::string& module, const std::string& name) {
    const auto& offered = bindings_.interface.script_exports;
    return offered.contains(module) && offered.at(module).contains(name) ? offered.at(module).at(name).refusal : "";
  };
  ffi::report_faults(context, scripts_, linking);
}

std::vector<OutputFile> FfiDirectory::write(Context& context) {
  std::map<std::string, std::string> files = layout_.copies();
  for (const ScriptId id : bindings_.interface.reached_scripts) {
    const Script& script = scripts_.all[id];
    if (script.kind == Script::Kind::Module) modules_.insert(script.path);
  }
  for (const std::string& module : modules_) {
    const std::string place = layout_.place_of_module(module);
    files[place] = write_module_script(bindings_.interface, module, place);
  }
  add_indexes(files);
  // Each may import those after it.
  for (const std::string_view place : {project::values_place, project::dict_place, project::prelude_place}) {
    const std::string mention = concat('/', place, '"');
    if (layout_.has_file_at(std::string(place)) ||
        std::ranges::any_of(files, [&](const auto& file) { return file.second.contains(mention); }))
      files[std::string(place)] = supplied_script(place);
  }
  report_faults(context, files);

  std::vector<OutputFile> written;
  written.reserve(files.size());
  for (auto& [place, text] : files) written.emplace_back(concat(bindings_.name, ".ffi/", place), std::move(text));
  return written;
}

}  // namespace xo::wasm

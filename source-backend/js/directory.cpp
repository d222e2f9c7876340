// Writes a program as a directory of ES modules, laid out as the official compiler's is.
//
//   app.mjs                        runs a command, or has a library's exports
//   app/app.mjs, app/app.d.mts     a module of the package `app`
//   app/ffi.mjs                    a copy of an FFI file
//   gleam_stdlib/gleam/list.mjs    what the program reaches of the standard library
//   prelude.mjs, xo-runtime/       the built-in types, and what the rest is written on
#include <algorithm>
#include <ranges>
#include <utility>

#include "ffi/layout.hpp"
#include "ffi/literals.hpp"
#include "project/paths.hpp"
#include "project/script_outline.hpp"
#include "query/entity.hpp"
#include "source-backend/emit.hpp"
#include "source-backend/js/program.hpp"
#include "source-backend/runtime_files.hpp"

namespace xo::source {
namespace js {
namespace {

constexpr std::string_view notice = project::generated_script_notice;

class DirectoryWriter {
 public:
  DirectoryWriter(ScriptProgram& program, const std::string& name)
      : program_(program),
        layout_(*program.project.scripts, program.scripts),
        shared_{program, [this](ModuleId id) { return place_of(id); },
                [this](project::ScriptId id) { return layout_.place_of(id); }},
        files_(layout_.copies()),
        entry_place_(name + ".mjs") {
    // These are beside it.
    for (const std::string_view taken : {project::prelude_place, project::dict_place, project::values_place}) {
      if (entry_place_ == taken) entry_place_ = name + ".main.mjs";
    }
  }

  std::vector<OutputFile> write() {
    shared_.modules = program_.wanted_modules;
    for (const Item& item : program_.items | std::views::values) {
      if (item.module && item.replacement == nullptr) shared_.modules.insert(item.module);
      file_of(item.module);
    }
    write_entry();
    for (std::set<ModuleId> written; written.size() < shared_.modules.size();) {
      for (const ModuleId id : std::set(shared_.modules)) {
        if (written.insert(id).second) write_module_file(id);
      }
    }
    write_all_declarations();
    write_runtime();
    program_.linking.written = [&](project::ScriptId id) -> std::string_view {
      return files_.at(layout_.place_of(id));
    };
    ffi::report_faults(program_.lowering.context, *program_.project.scripts, program_.linking);
    std::vector<OutputFile> written{{entry_place_, std::move(files_.extract(entry_place_).mapped())}};
    for (auto& [place, text] : files_) written.emplace_back(place, std::move(text));
    return written;
  }

 private:
  // Only the runtime's modules are loaded after the scripts have been found.
  std::string place_of(ModuleId id) const {
    const std::string name(program_.name_of(id));
    return program_.project.scripts->module_places.contains(name) ? layout_.place_of_module(name)
                                                                  : concat("gleam_stdlib/", name, ".mjs");
  }

  ModuleFile& file_of(ModuleId id) {
    const auto [entry, is_new] = modules_.try_emplace(id, shared_, id, id ? place_of(id) : entry_place_);
    if (is_new) name_items(entry->second);
    return entry->second;
  }

  void write_module_file(ModuleId id) {
    ModuleFile& file = file_of(id);
    const std::string code = write_module(file);
    Writer head(Syntax::JavaScript);
    const project::Module& module = program_.project.modules[id];
    if (module.origin != project::Origin::Runtime)
      head.comment(query::comment_text(program_.lowering.context.sources[module.syntax.file].text(), "////"));
    files_[file.place] = concat(notice, head.text(), file.imports(), '\n', code);
  }

  void write_entry() {
    ModuleFile& file = file_of({});
    const core::Program& core = program_.core;
    std::string code = write_module(file);
    // The modules that implement a trait say so as they load.
    for (const Implementation& each : program_.implementations)
      file.namespace_of(program_.items.at(each.function).module);
    if (!core.is_library)
      append(code, '\n', file.helper("system", "run"), '(', file.function(core.start),
             program_.is_sealed ? ", import.meta.url);\n" : ");\n");
    if (core.is_library && core.start) append(code, '\n', file.function(core.start), "();\n");
    if (core.is_library) code += write_exports(file);
    files_[entry_place_] = concat(notice, file.imports(), '\n', code);
  }

  // A game's hooks may be private, and a function that needs an effect has a way in of its own.
  std::string write_exports(ModuleFile& file) {
    std::string code = concat("export * from ", file.url_of(place_of(program_.project.entry)), ";\n");
    std::vector<core::Export> others;
    for (const core::Export& exported : program_.core.exports) {
      const Item& item = program_.items.at(exported.function);
      if (item.is_public && item.module == program_.project.entry) continue;
      append(code, "export { ", item.name, " as ", project::script_name_of(exported.name), " } from ",
             file.url_of(place_of(item.module)), ";\n");
      others.push_back(exported);
    }
    std::string declarations = concat(notice, "export * from ", file.url_of(place_of(program_.project.entry)), ";\n",
                                      declare_exports(shared_, entry_place_, others, declared_));
    const auto is_for_host = [&](FunctionId id) {
      const std::optional<core::Import>& import = program_.core.functions[id].info.import;
      return import && import->kind == core::Import::Kind::Wasm;
    };
    if (std::ranges::any_of(program_.items | std::views::keys, is_for_host)) {
      append(code, "export { setImports } from ", file.url_of(concat(runtime_folder, "host.mjs")), ";\n");
      declarations +=
          "/** Supplies what the library imports, by module and name. */\nexport function setImports(imports: "
          "Record<string, object>): void;\n";
    }
    files_[declarations_place(entry_place_)] = declarations;
    for (const auto& [name, module] : program_.project.further_entries) {
      const std::string offer = concat("export * from ", file.url_of(place_of(module)), ";\n");
      files_[name + ".also.mjs"] = concat(notice, "import ", file.url_of(entry_place_), ";\n", offer);
      files_[name + ".also.d.mts"] = concat(notice, offer);
    }
    return code;
  }

  static std::string declarations_place(const std::string& place) {
    return place.substr(0, place.rfind('.')) + ".d.mts";
  }

  void write_all_declarations() {
    for (const ModuleId id : shared_.modules) {
      if (!program_.name_of(id).starts_with("xo/internal/")) declared_.insert(id);
    }
    for (std::set<ModuleId> written; written.size() < declared_.size();) {
      for (const ModuleId id : std::set(declared_)) {
        if (written.insert(id).second)
          files_[declarations_place(place_of(id))] = concat(notice, write_declarations(shared_, id, declared_));
      }
    }
    files_[declarations_place(std::string(project::prelude_place))] =
        concat(notice, runtime_file("emit/js/prelude.d.mts"));
  }

  // A file of runtime/emit/js or runtime/host/ffi, with the specifiers that it needs in the output.
  void add_runtime_file(const std::string& name, const std::string& place) {
    if (files_.contains(place)) return;
    const std::string source = runtime_file(concat("emit/js/", name, ".js"));
    std::string& text = files_[place] = notice;
    size_t copied = 0;
    for (const project::ScriptImport& import : project::outline_script(source).imports) {
      const std::string_view other = project::without_extension(project::last_part(import.specifier));
      if (import.kind != project::ScriptImport::Kind::Static || !project::is_relative_specifier(import.specifier))
        continue;
      const bool is_outside = other == "values" || (other == "prelude" && name != "sealed-prelude");
      const std::string other_place = concat(is_outside ? "" : runtime_folder, other, ".mjs");
      add_runtime_file(std::string(other), other_place);
      append(text, std::string_view(source).substr(copied, import.span.begin - copied),
             ffi::quote(ffi::url_between(place, other_place)));
      copied = import.span.end;
    }
    text += source.substr(copied);
  }

  void write_runtime() {
    const core::LowerOptions& options = program_.lowering.options;
    const std::string_view fixed = options.overflow == Overflow::Trap ? "trap" : "wrap";
    const std::string_view overflow = options.overflow == Overflow::Grow ? "grow" : fixed;
    files_[concat(runtime_folder, "settings.mjs")] =
        concat(notice, "export const showsLabels = ", program_.core.follows_javascript ? "true" : "false",
               ";\nexport const isSealed = ", program_.is_sealed ? "true" : "false", ";\nexport const overflow = \"",
               overflow, "\";\n");
    const auto is_mentioned = [&](std::string_view place) {
      const std::string mention = concat("/", place, '"');
      return layout_.has_file_at(std::string(place)) ||
             std::ranges::any_of(files_, [&](const auto& file) { return file.second.contains(mention); });
    };
    if (is_mentioned(project::dict_place)) {
      const std::string own = ffi::quote(concat("./", runtime_folder, "dict.mjs"));
      files_[std::string(project::dict_place)] =
          concat(notice, "export { default, Dict, fold, from, get, has, insert, make, map, size } from ", own, ";\n");
      shared_.runtime_files.emplace("dict");
    }
    const bool has_values = is_mentioned(project::values_place);
    add_runtime_file(program_.is_sealed ? "sealed-prelude" : "prelude", std::string(project::prelude_place));
    if (has_values) add_runtime_file("values", std::string(project::values_place));
    for (const std::string& name : shared_.runtime_files) add_runtime_file(name, concat(runtime_folder, name, ".mjs"));
  }

  ScriptProgram& program_;
  ffi::Layout layout_;
  ModuleFile::Shared shared_;
  std::map<std::string, std::string> files_;
  std::string entry_place_;
  std::map<ModuleId, ModuleFile> modules_;
  std::set<ModuleId> declared_;
};

}  // namespace
}  // namespace js

std::vector<OutputFile> emit_javascript(const driver::Compilation& compilation, const std::string& name) {
  std::vector<OutputFile> files;
  driver::compile_generic(compilation, [&](core::ProgramLowering& lowering) {
    js::ScriptProgram program(lowering);
    if (!compilation.context.diagnostics.has_errors()) files = js::DirectoryWriter(program, name).write();
  });
  return files;
}

}  // namespace xo::source

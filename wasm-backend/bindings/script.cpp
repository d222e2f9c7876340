// Writes the ES module: one function, `load`, that holds the pieces, the codecs, and a wrapper for each import and
// export. A function of plain numbers gets a wrapper of its own, which an engine can inline; the rest share one.
#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "base/text.hpp"
#include "wasm-backend/bindings/bindings.hpp"
#include "wasm-backend/bindings/codecs.hpp"
#include "wasm-backend/bindings/ffi.hpp"
#include "wasm-backend/bindings/javascript.hpp"
#include "wasm-backend/bindings/pieces.hpp"

namespace xo::wasm {
namespace {

using core::Form;
using core::HostExport;
using core::HostImport;
using core::HostTypeId;

struct RuntimeImport {
  std::string_view module;
  std::string_view name;
  std::string_view implementation;
};

constexpr std::array runtime_imports{
    RuntimeImport{"wasi_snapshot_preview1", "fd_write", "fileWriter(imports)"},
    RuntimeImport{"wasi_snapshot_preview1", "proc_exit", "exitProgram"},
    RuntimeImport{"wasi_snapshot_preview1", "random_get", "fillRandomly"},
    RuntimeImport{"wasi_snapshot_preview1", "clock_time_get", "readClock"},
    RuntimeImport{"wasi_snapshot_preview1", "poll_oneoff", "pauser(imports)"},
    RuntimeImport{"wasi_snapshot_preview1", "path_readlink", "linkReader(imports)"},
    RuntimeImport{core::support_module, "retain", "(handle) => addValue(hostValues[handle])"},
    RuntimeImport{core::support_module, "release", "takeValue"},
    RuntimeImport{core::support_module, "take", "takeValue"},
    RuntimeImport{core::support_module, "give", "addValue"},
    RuntimeImport{core::support_module, "openInt", "openInt"},
    RuntimeImport{core::support_module, "intWord", "intWord"},
    RuntimeImport{core::support_module, "addIntWord", "addIntWord"},
    RuntimeImport{core::support_module, "finishInt", "finishInt"},
    RuntimeImport{core::support_module, "runSoon", "runSoon"},
    RuntimeImport{core::support_module, "keepStack", "keepStack"},
    RuntimeImport{core::support_module, "printStack", "stackPrinter(imports)"},
};

// What the pieces call the files of runtime/host/ffi/.
constexpr auto supplied_modules =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"gleamPrelude", project::prelude_place},
                                                                  {"gleamDict", project::dict_place},
                                                                  {"gleamValues", project::values_place}});

auto indices(const auto& items) {
  return std::views::iota(size_t{0}, items.size());
}

std::string indent(std::string_view code) {
  std::string indented;
  for (auto line : std::views::split(code, '\n')) {
    if (!line.empty()) append(indented, "  ", std::string_view(line), '\n');
  }
  return indented;
}

// `__proto__` as a plain key would set the prototype.
std::string key(std::string_view name) {
  return name == "__proto__" ? concat('[', quote(name), ']') : quote(name);
}

class ScriptWriter {
 public:
  ScriptWriter(const Bindings& bindings, FfiDirectory* ffi)
      : bindings_(bindings),
        ffi_(ffi),
        types_(bindings.interface.types),
        codecs_(bindings.interface, bindings.int_as_number) {}

  std::string write() {
    add_runtime_imports();
    add_granted_calls();
    for (const HostImport* import : bindings_.imports()) add_import(*import);
    for (const HostExport* exported : bindings_.exports()) add_export(*exported);
    if (ffi_ != nullptr) add_script_exports();
    if (bindings_.interface.game) add_snapshots(*bindings_.interface.game);
    if (!bindings_.linkage.is_library) members_ += "main: runMain,\n";

    std::string modules;
    for (const auto& [module, members] : imports_) append(modules, key(module), ": {\n", indent(members), "},\n");
    std::string body =
        concat(codecs_.definitions(), before_, instantiation(modules), after_, "return {\n", indent(members_), "};\n");
    body = pieces_for(body) + body;
    std::string header;
    if (ffi_ != nullptr) {
      import_modules(body);
      (ffi_->is_deferred() ? body : header).insert(0, ffi_->import_statement());
    }
    return concat(generated_notice, header, "export default async function load(imports = {}, source = ",
                  bindings_.linkage.parts.empty() ? url_of(bindings_.name + ".wasm") : "{}", ") {\n", indent(body),
                  "}\n",
                  bindings_.linkage.is_library
                      ? ""
                      : "\nif (import.meta.main) load().then((program) => (process.exitCode = program.main()));\n");
  }

 private:
  static std::string url_of(const std::string& file) {
    return concat("new URL(", quote_url(file), ", import.meta.url)");
  }

  std::string instantiation(const std::string& imports) const {
    const Linkage& linkage = bindings_.linkage;
    std::string sources;
    for (const auto& [name, file] : linkage.parts)
      append(sources, "  [", quote(name), ", source[", quote(file), "] ?? ", url_of(file), "],\n");
    const std::string start = sources.empty() ? "await instantiate(source" : concat("await link([\n", sources, ']');
    const std::string call = concat(start, ", {\n", indent(imports), "})");
    return concat(linkage.needs_gc ? "requireGc();\n" : "",
                  linkage.has_frames ? concat("traceSources(", call, ')') : call, ";\n");
  }

  void import_modules(const std::string& code) {
    for (const auto& [module, variable] : codecs_.modules()) ffi_->import_module(variable, module);
    const std::vector<std::string_view> used = identifiers_in(code);
    for (const auto& [variable, place] : supplied_modules) {
      if (std::ranges::contains(used, variable)) ffi_->import_place(std::string(variable), std::string(place));
    }
  }

  void add_script_exports() {
    bool has_guards = false;
    for (const auto& [module, exports] : bindings_.interface.script_exports) {
      std::string values;
      for (const core::ScriptExport& exported : std::views::values(exports)) {
        if (!exported.refusal.empty()) continue;
        const std::string value = wrap_generally(exported);
        const bool is_guarded = exported.needs_start && exported.kind == HostExport::Kind::Function;
        append(values, is_guarded ? concat("afterLoading(", quote(exported.name), ", ", value, ')') : value, ",\n");
        has_guards |= is_guarded;
      }
      append(after_, codecs_.module_variable(module), ".$link([\n", indent(values), "]);\n");
    }
    append(after_, ffi_->late_statement(), has_guards ? "loading.isDone = true;\n" : "");
    if (bindings_.linkage.exports.contains(std::string(core::late_initialize_export)))
      append(after_, "exported(", quote(core::late_initialize_export), ", [], [], nilCodec)();\n");
  }

  bool is_imported(std::string_view module, std::string_view name) const {
    return bindings_.linkage.imports.contains({std::string(module), std::string(name)});
  }

  void supply(std::string_view module, std::string_view name, std::string_view implementation) {
    append(imports_[std::string(module)], key(name), ": ", implementation, ",\n");
  }

  bool is_checked(std::string_view module, std::string_view name) const {
    return bindings_.linkage.checked_imports.contains({std::string(module), std::string(name)});
  }

  void supply_guarded(std::string_view module, std::string_view name, const std::string& implementation) {
    supply(module, name, is_checked(module, name) ? concat("guarded(", implementation, ')') : implementation);
  }

  // Services and the rest of WASI are for the host to grant, unless the program itself declares the import.
  void add_granted_calls() {
    for (const auto& [module, name] : bindings_.linkage.imports) {
      const auto is_declared = [&](const HostImport& each) { return each.module == module && each.link_name == name; };
      if (std::ranges::any_of(bindings_.interface.imports, is_declared)) continue;
      if (module == services_module) supply(module, name, concat("serviceCall(imports, ", quote(name), ')'));
      if (module == "wasi_snapshot_preview1" && !std::ranges::contains(runtime_imports, name, &RuntimeImport::name))
        supply(module, name, concat("grantedCall(imports, ", quote(name), ')'));
    }
  }

  void add_runtime_imports() {
    for (const RuntimeImport& import : runtime_imports) {
      const bool traces = import.name == "proc_exit" && bindings_.linkage.has_frames;
      if (is_imported(import.module, import.name))
        supply(import.module, import.name, traces ? "tracingExit(imports)" : import.implementation);
    }
    if (is_imported(core::support_module, "openInt") || is_imported(core::support_module, "finishInt"))
      before_ += "growInts();\n";
    std::string_view equal = ffi_ != nullptr ? "gleamPrelude.isEqual" : "Object.is";
    if (is_imported(core::support_module, "same")) supply(core::support_module, "same", equal);
    if (is_imported(core::support_module, "equal")) {
      supply(core::support_module, "equal",
             concat("(left, right) => ", equal, "(hostValues[left], hostValues[right])"));
    }
    for (const HostTypeId id : types_.ids()) {
      const core::HostType& type = types_[id];
      if (is_imported(core::support_module, type.wrapper_import))
        supply_guarded(core::support_module, type.wrapper_import, codecs_.name(id) + ".wrap");
      if (!is_imported(core::support_module, type.caller_import)) continue;
      supply_guarded(core::support_module, type.caller_import,
                     concat("hostCaller(", quote(type.text), ", ", codecs_.names(type.parts), ')'));
    }
  }

  // Text is easy to read from the module's memory, but not to write there.
  bool is_plain(const core::HostFunction& function, bool is_import) const {
    auto is_scalar = [&](HostTypeId type) {
      return types_[type].passing == core::Passing::Number || types_[type].form == Form::Bool;
    };
    auto is_simple = [&](HostTypeId type) { return is_scalar(type) || (is_import && is_text(type)); };
    return std::ranges::all_of(function.parameters, is_simple) &&
           (is_scalar(function.result) || types_[function.result].form == Form::Nil);
  }

  bool is_text(HostTypeId type) const { return types_[type].form == Form::String; }

  std::string convert(HostTypeId type, std::string_view direction, const std::string& value) {
    if (is_text(type)) return concat("textAt(", value, ')');
    bool is_unchanged = types_[type].form == Form::Float || types_[type].form == Form::Nil;
    return is_unchanged ? value : concat(codecs_.name(type), '.', direction, '(', value, ')');
  }

  std::string check(HostTypeId type, const std::string& value, const std::string& function, std::string_view label) {
    std::string codec = codecs_.name(type);
    return concat("if (!", codec, ".accepts(", value, ")) reject(", quote(function), ", ", quote(label), ", ", codec,
                  ", ", value, ");\n");
  }

  std::string words_of(const core::HostFunction& function, size_t index) const {
    return is_text(function.parameters[index]) ? concat('$', index, ", size", index) : concat('$', index);
  }

  std::string parameters_of(const core::HostFunction& function) const {
    return join(indices(function.parameters), ", ", [&](size_t index) { return words_of(function, index); });
  }

  std::string arguments_of(const core::HostFunction& function, std::string_view direction) {
    return join(indices(function.parameters), ", ", [&](size_t index) {
      return convert(function.parameters[index], direction, words_of(function, index));
    });
  }

  // An expression for the host's function.
  std::string find_host_function(const HostImport& import) {
    if (import.is_support) return import.name;
    if (import.style == core::Style::Official) return ffi_->import_function(import);
    std::string variable = concat("host", host_count_++);
    append(before_, "const ", variable, " = provided(imports, ", quote(import.module), ", ", quote(import.name),
           ");\n");
    return variable;
  }

  void add_import(const HostImport& import) {
    std::string host = find_host_function(import);
    std::string name = concat(import.module, '.', import.name);
    if (!is_plain(import, true)) {
      std::string parameters = codecs_.names(import.parameters);
      return supply_guarded(
          import.module, import.link_name,
          concat("imported(", host, ", ", quote(name), ", ", parameters, ", ", codecs_.name(import.result), ')'));
    }
    std::string body = concat(host, '(', arguments_of(import, "lift"), ')');
    std::string steps = concat(body, ";\n");
    const bool gives_value = types_[import.result].form != Form::Nil;
    if (gives_value) {
      steps = concat("const result = ", steps, check(import.result, "result", name, "result"), "return ",
                     convert(import.result, "lower", "result"), ";\n");
    }
    const bool catches = is_checked(import.module, import.link_name);
    if (catches) steps = concat("try {\n", indent(steps), "} catch (error) {\n  return unwindFor(error);\n}\n");
    if (gives_value || catches) body = concat("{\n", indent(steps), '}');
    supply(import.module, import.link_name, concat('(', parameters_of(import), ") => ", body));
  }

  void add_export(const HostExport& exported) {
    append(members_, bindings_.property(exported), ": ", wrap(exported), ",\n");
  }

  std::string wrap_generally(const HostExport& exported) {
    std::string parameters = codecs_.names(exported.parameters);
    return concat("exported(", quote(exported.name), ", [", join(exported.parameter_names, ", ", quote), "], ",
                  parameters, ", ", codecs_.name(exported.result), ')',
                  exported.kind == HostExport::Kind::Constant ? "()" : "");
  }

  std::string wrap(const HostExport& exported) {
    std::string raw = concat("wasm.", exported.name);
    if (exported.kind == HostExport::Kind::Global) return convert(exported.result, "lift", raw + ".value");
    if (exported.promised)
      return concat("promising(", wrap_generally(exported), ", ", exported.parameters.size() - 2, ')');
    if (exported.kind == HostExport::Kind::Constant || !is_plain(exported, false)) return wrap_generally(exported);
    append(after_, "const $", exported.name, " = ", raw, ";\n");
    std::string body;
    for (size_t index : indices(exported.parameters))
      body += check(exported.parameters[index], concat('$', index), exported.name, exported.parameter_names[index]);
    std::string call = concat('$', exported.name, '(', arguments_of(exported, "lower"), ')');
    append(body, "try {\n  return ", convert(exported.result, "lift", call), ";\n",
           "} catch (error) {\n  throw explain(error);\n}\n");
    return concat('(', parameters_of(exported), ") => {\n", indent(body), '}');
  }

  void add_snapshots(const core::GameState& game) {
    if (game.fingerprint.empty()) {
      for (std::string_view name : {"snapshot", "restore"})
        append(members_, name, ": () => refuseSnapshot(", quote(game.obstacle), "),\n");
      return;
    }
    std::string type = quote(game.fingerprint);
    append(members_, "snapshot: () => takeSnapshot(", type, "),\n", "restore: (snapshot) => restoreSnapshot(", type,
           ", snapshot),\n");
  }

  const Bindings& bindings_;
  FfiDirectory* ffi_;
  const Table<HostTypeId, core::HostType>& types_;
  Codecs codecs_;
  // Statements before and after instantiation.
  std::string before_;
  std::string after_;
  // The members of each object of imports, and of what `load` gives.
  std::map<std::string, std::string> imports_;
  std::string members_;
  size_t host_count_ = 0;
};

}  // namespace

std::string write_script(const Bindings& bindings, FfiDirectory* ffi) {
  return ScriptWriter(bindings, ffi).write();
}

}  // namespace xo::wasm

// Writes the TypeScript declarations of the bindings. Each custom type gets a name, once for each type it is used at.
#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "wasm-backend/bindings/bindings.hpp"
#include "wasm-backend/bindings/codecs.hpp"
#include "wasm-backend/bindings/javascript.hpp"

namespace xo::wasm {
namespace {

using core::Form;
using core::HostType;
using core::HostTypeId;
using core::HostVariant;

// Those that are also possible names in Gleam.
constexpr std::string_view reserved_words =
    " arguments await break catch class continue debugger default delete do else enum eval export extends false finally"
    " for function if in instanceof interface new null package private protected public return static super switch this"
    " throw true try typeof var void while with yield ";

constexpr std::string_view any_int = R"(
/** A number where that is exact, and a bigint beyond. */
export type Int = number | bigint;)";

constexpr std::string_view number_int = R"(
/** A safe integer. A call throws a RangeError for a larger one from Gleam. */
export type Int = number;)";

constexpr std::string_view common_types = R"(
export type Result<Value, Fault> = { ok: true; value: Value } | { ok: false; error: Fault };
/** A value that stays in the module until this is collected or released. */
export interface Handle<Name extends string> {
  readonly [Symbol.toStringTag]: Name;
  release(): void;
}
export type Source = ArrayBuffer | ArrayBufferView | WebAssembly.Module | Response | URL | string;
)";

constexpr std::string_view snapshot_type = R"(/** Plain data. `type` changes with the type of the game's state. */
export interface Snapshot {
  type: string;
  bytes: Uint8Array;
}
)";

std::string comment(std::string_view documentation) {
  std::string text;
  while (documentation.ends_with('\n')) documentation.remove_suffix(1);
  for (auto line : std::views::split(documentation, '\n')) {
    std::string words(line.begin(), line.end());
    for (size_t at = 0; (at = words.find("*/", at)) != std::string::npos;) words.insert(at + 1, "\\");
    append(text, "   *", words.empty() || words.starts_with(' ') ? "" : " ", words, '\n');
  }
  return text.empty() ? text : concat("  /**\n", text, "   */\n");
}

class DeclarationWriter {
 public:
  explicit DeclarationWriter(const Bindings& bindings)
      : bindings_(bindings), types_(bindings.interface.types), names_(types_.size()) {
    for (const NumberFormat& format : public_number_formats) taken_.insert(element_name(format) + "Array");
  }

  std::string write() {
    std::string exports = write_exports();
    std::string imports = write_imports();
    std::string named;
    for (size_t index = 0; index < named_.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows
      HostTypeId id = named_[index];
      append(named, "export type ", names_[id], " = ", define(types_[id]), ";\n");
    }
    return concat(
        generated_notice, bindings_.int_as_number ? number_int : any_int, common_types,
        bindings_.interface.game ? snapshot_type : "", '\n', named, "\nexport interface Imports {\n", imports,
        "}\n\nexport interface Exports {\n", exports, "}\n\n",
        "/** Makes a new instance. The default source is the .wasm file beside the bindings. */\n",
        "export default function load(imports", needs_imports_ ? "" : "?", ": Imports, source?: ",
        bindings_.linkage.parts.empty() ? "Source | Promise<Source>" : "Record<string, Source | Promise<Source>>",
        "): Promise<Exports>;\n");
  }

 private:
  std::string write_exports() {
    std::string text;
    for (const core::HostExport* exported : bindings_.exports()) {
      bool is_function = exported->kind == core::HostExport::Kind::Function;
      append(text, comment(exported->documentation), "  readonly ", bindings_.property(*exported), ": ",
             is_function ? export_signature(*exported) : show(exported->result), ";\n");
    }
    if (bindings_.interface.game)
      text += "  readonly snapshot: () => Snapshot;\n  readonly restore: (snapshot: Snapshot) => void;\n";
    if (!bindings_.linkage.is_library) text += "  /** Gives the exit status. */\n  readonly main: () => number;\n";
    return text;
  }

  std::string write_imports() {
    // A name that is imported at several types has all of them.
    std::map<std::string, std::map<std::string, std::vector<std::string>>> modules;
    for (const core::HostImport* import : bindings_.imports()) {
      if (import->style == core::Style::Natural && !import->is_support)
        modules[import->module][import->name].push_back(signature(*import));
    }
    needs_imports_ = !modules.empty();
    std::string text;
    for (const auto& [module, functions] : modules) {
      append(text, "  ", quote(module), ": {\n");
      for (const auto& [name, types] : functions) {
        auto show_one = [&](const std::string& type) { return types.size() == 1 ? type : concat('(', type, ')'); };
        append(text, "    ", quote(name), ": ", join(types, " & ", show_one), ";\n");
      }
      text += "  };\n";
    }
    if (modules.contains(std::string(core::support_module))) return text;
    return text +
           "  xo?: {\n"
           "    /** Takes the output: stream 1 is standard output, and 2 standard error. */\n"
           "    write?(stream: 1 | 2, text: string): void;\n"
           "    /** Grants files, arguments and the like, as functions of WASI preview 1. */\n"
           "    system?(memory: WebAssembly.Memory): object;\n"
           "  };\n";
  }

  std::string export_signature(const core::HostExport& exported) {
    if (!exported.promised) return signature(exported);
    return concat(parameter_list(exported, exported.parameters.size() - 2), " => Promise<",
                  show_result(exported.promised), '>');
  }

  std::string signature(const core::HostFunction& function) {
    return concat(parameter_list(function, function.parameters.size()), " => ", show_result(function.result));
  }

  std::string show_result(HostTypeId type) { return types_[type].form == Form::Nil ? "void" : show(type); }

  std::string parameter_list(const core::HostFunction& function, size_t count) {
    std::string parameters = join(std::views::iota(size_t{0}, count), ", ", [&](size_t index) {
      const std::string& name = function.parameter_names[index];
      return concat(name, reserved_words.contains(concat(' ', name, ' ')) ? "$: " : ": ",
                    show(function.parameters[index]));
    });
    return concat('(', parameters, ')');
  }

  std::string show_all(std::span<const HostTypeId> types) {
    return join(types, ", ", [&](HostTypeId type) { return show(type); });
  }

  std::string show(HostTypeId id) {
    const HostType& type = types_[id];
    switch (type.form) {
      case Form::Nil: return "undefined";
      case Form::Int: return "Int";
      case Form::Float: return "number";
      case Form::Sized: return type.format->bits == 64 ? "bigint" : "number";
      case Form::Numbers: return element_name(*type.format) + "Array";
      case Form::Bool: return "boolean";
      case Form::Codepoint:
      case Form::String: return "string";
      case Form::BitArray: return "Uint8Array & { bitSize?: number }";
      case Form::List: return concat("Array<", show(type.parts[0]), '>');
      case Form::Converted: return show_converted(type);
      case Form::Function: return show_function(type);
      case Form::External: return type.parts.empty() ? name(id) : concat("Promise<", show_result(type.parts[0]), '>');
      default: break;
    }
    if (type.name.empty()) return concat('[', show_all(type.variants[0].fields), ']');
    if (type.is("gleam", "Result"))
      return concat("Result<", show_all(std::array{type.variants[0].fields[0], type.variants[1].fields[0]}), '>');
    if (!type.is("gleam/option", "Option")) return name(id);
    HostTypeId content = type.variants[0].fields[0];
    return wraps_some(types_[content]) ? concat("{ value: ", show(content), " } | null") : show(content) + " | null";
  }

  std::string show_converted(const HostType& type) {
    if (type.name == "Dynamic") return "unknown";
    if (type.name == "StringTree") return "string";
    HostTypeId element = types_[type.parts[0]].parts[0];
    if (type.name == "Set") return concat("Set<", show(element), '>');
    return concat("Map<", show_all(types_[element].variants[0].fields), '>');
  }

  std::string show_function(const HostType& type) {
    core::HostFunction function{.parameters = {type.parts.begin(), type.parts.end() - 1}, .result = type.parts.back()};
    for (size_t index = 1; index < type.parts.size(); ++index)
      function.parameter_names.push_back(concat("argument", index));
    return concat("((", signature(function), ") & { release?(): void })");
  }

  // `Tree(Int)` is `Tree_Int`.
  std::string name(HostTypeId id) {
    std::string& known = names_[id];
    if (!known.empty()) return known;
    for (char letter : types_[id].text) {
      if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
        known += letter;
      } else if (!known.ends_with('_')) {
        known += '_';
      }
    }
    if (known.ends_with('_')) known.pop_back();
    while (!taken_.insert(known).second) known += '$';
    named_.push_back(id);
    return known;
  }

  std::string define(const HostType& type) {
    if (type.form == Form::Opaque) return concat("Handle<", quote(concat(type.module, '.', type.text)), '>');
    if (type.form == Form::External) return "unknown";
    return join(type.variants, " | ", [&](const HostVariant& variant) {
      if (type.form == Form::Enumeration) return quote(variant.name);
      std::vector<std::string> members;
      if (type.variants.size() > 1) members.push_back(concat("type: ", quote(variant.name)));
      for (size_t index = 0; index < variant.fields.size(); ++index) {
        const std::string& label = variant.labels[index];
        members.push_back(concat(label.empty() ? concat(index) : label, ": ", show(variant.fields[index])));
      }
      return concat("{ ", join(members, "; ", std::identity()), " }");
    });
  }

  const Bindings& bindings_;
  const Table<HostTypeId, HostType>& types_;
  Table<HostTypeId, std::string> names_;
  std::vector<HostTypeId> named_;
  // A type of the program's gives way to each name that the declarations use.
  std::set<std::string> taken_{"Int",   "Result",     "Handle", "Source",  "Snapshot",    "Imports",         "Exports",
                               "Array", "Map",        "Set",    "Promise", "ArrayBuffer", "ArrayBufferView", "Response",
                               "URL",   "WebAssembly"};
  bool needs_imports_ = false;
};

}  // namespace

std::string write_declarations(const Bindings& bindings) {
  return DeclarationWriter(bindings).write();
}

}  // namespace xo::wasm

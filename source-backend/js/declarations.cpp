// Writes TypeScript's declarations. A custom type `Shape` is `Shape$`, as on the official target.
#include <algorithm>
#include <ranges>

#include "ffi/literals.hpp"
#include "project/scripts.hpp"
#include "source-backend/js/program.hpp"

namespace xo::source::js {
namespace {

class DeclarationWriter {
 public:
  DeclarationWriter(ModuleFile::Shared& shared, ModuleId module, std::string place, std::set<ModuleId>& imported)
      : shared_(shared),
        program_(shared.program),
        core_(program_.core),
        module_(module),
        place_(std::move(place)),
        imported_(imported) {}

  void declare_types() {
    const ast::Module& syntax = program_.project.modules[module_].syntax;
    for (size_t index = 0; index < syntax.types.size(); ++index) {
      const core::DefinitionId id(program_.lowering.checked.modules[module_].types[index].index);
      declare_type(core_.types.definitions()[id], syntax.types[index]);
    }
  }

  void declare(FunctionId id, const std::string& name, std::string_view documentation) {
    const core::Function& function = core_.functions[id];
    parameters_.clear();
    out_.gap();
    out_.comment(documentation);
    if (function.is_constant) return out_.line("export const ", name, ": ", shown(function.result, true), ';');
    Names names("this", '$');
    std::vector<std::string> parameters;
    for (const VariableId each : function.parameters) {
      const core::Variable& variable = function.variables[each];
      const std::string wanted =
          variable.name ? project::script_name_of(program_.lowering.context.symbols[variable.name]) : "$";
      const bool is_site = variable.type == core::word_type;
      if (!is_site) parameters.push_back(concat(names.take(wanted), ": ", shown(variable.type)));
    }
    const std::string result = function.result == core::nil_type ? "void" : shown(function.result);
    out_.line("export function ", name, generics(), '(', comma_separated(parameters), "): ", result, ';');
  }

  std::string text() const {
    const auto import = [&](std::string_view name, const std::string& from) {
      return concat("import type * as ", name, " from ", ffi::quote(ffi::url_between(place_, from)), ";\n");
    };
    std::string imports = concat("import * as $prelude from ",
                                 ffi::quote(ffi::url_between(place_, std::string(project::prelude_place))), ";\n");
    for (const auto& [module, name] : namespaces_) imports += import(name, shared_.place_of(module));
    return concat(imports, '\n', out_.text(), "\nexport {};\n");
  }

 private:
  std::string generics(std::string_view fallback = "") const {
    if (parameters_.empty()) return "";
    return concat('<',
                  comma_separated(std::views::iota(size_t{0}, parameters_.size()),
                                  [&](size_t index) { return concat("$T", index, fallback); }),
                  '>');
  }

  std::string shown(TypeId type, bool has_no_generics = false) {
    const core::Type& source = core_.types[type];
    const auto each = [&](const auto& parts) {
      return comma_separated(parts, [&](TypeId part) { return shown(part, has_no_generics); });
    };
    if (core::is_number(type)) return type == core::i64_type || type == core::u64_type ? "number | bigint" : "number";
    if (type == core::string_type) return "string";
    if (type == core::bool_type || type == core::nil_type) return type == core::bool_type ? "boolean" : "undefined";
    if (source.kind == TypeKind::Tuple) return concat("readonly [", each(source.arguments), ']');
    if (source.kind == TypeKind::Parameter && !has_no_generics) {
      if (!std::ranges::contains(parameters_, type)) parameters_.push_back(type);
      return concat("$T", std::ranges::find(parameters_, type) - parameters_.begin());
    }
    if (source.kind == TypeKind::Function) {
      std::vector<std::string> parameters;
      for (const TypeId part : source.arguments.first(source.arguments.size() - 1))
        parameters.push_back(concat('$', parameters.size(), ": ", shown(part, has_no_generics)));
      const TypeId result = source.arguments.back();
      return concat("((", comma_separated(parameters), ") => ",
                    result == core::nil_type ? "void" : shown(result, has_no_generics), ')');
    }
    if (source.kind != TypeKind::Data) return "any";
    const core::Definition& definition = core_.types.definition(type);
    const std::string arguments = source.arguments.empty() ? "" : concat('<', each(source.arguments), '>');
    if (definition.module == "gleam") return concat("$prelude.", definition.name, arguments);
    if (definition.module.starts_with("xo/internal/")) return "unknown";
    const ModuleId home = program_.module_of(definition);
    if (home == module_) return concat(definition.name, '$', arguments);
    imported_.insert(home);
    std::string& name = namespaces_[home];
    if (name.empty()) name = names_.take(concat('$', definition.module));
    return concat(name, '.', definition.name, '$', arguments);
  }

  std::string_view documentation_of(const core::Definition& definition, std::string_view variant = "") const {
    const auto found =
        core_.documentation.find(concat(definition.module, '.', definition.name, variant.empty() ? "" : ".", variant));
    return found == core_.documentation.end() ? std::string_view() : found->second;
  }

  void declare_type(const core::Definition& definition, const ast::CustomType& source) {
    parameters_.assign(definition.parameters.begin(), definition.parameters.end());
    const std::string own = concat(definition.name, '$', generics());
    const std::string name = concat(definition.module, '.', definition.name);
    std::string meaning =
        join(definition.variants, " | ", [&](const core::Variant& each) { return each.name + generics(); });
    if (!source.is_public || source.is_opaque) {
      const std::string held = comma_separated(parameters_, [&](TypeId each) { return shown(each); });
      meaning = concat("{ readonly ", ffi::quote(name), ": [", held, "] }");
    }
    // Any value of JavaScript's will do for these.
    if (definition.variants.empty() || name == "gleam/dynamic.Dynamic") meaning = "any";
    if (name == "gleam/string_tree.StringTree") meaning = "string";
    out_.gap();
    out_.comment(documentation_of(definition));
    out_.line("export type ", own, " = ", meaning, ';');
    if (!source.is_public || source.is_opaque) return;
    for (const core::Variant& variant : definition.variants) declare_variant(definition, variant, own);
  }

  void declare_variant(const core::Definition& definition, const core::Variant& variant, const std::string& type) {
    std::vector<std::string> parameters;
    out_.comment(documentation_of(definition, variant.name));
    out_.open("export class ", variant.name, generics(" = never"), " extends $prelude.CustomType {");
    // It keeps apart two variants with the same fields.
    out_.line("private readonly $variant: never;");
    for (size_t index = 0; index < variant.fields.size(); ++index) {
      const std::string& label = variant.labels[index];
      parameters.push_back(concat(label.empty() ? concat('$', index) : project::script_name_of(label), ": ",
                                  shown(variant.fields[index])));
      out_.line("readonly ", label.empty() ? concat(index) : ffi::property_of(label), ": ",
                shown(variant.fields[index]), ';');
    }
    out_.line("constructor(", comma_separated(parameters), ");");
    out_.close("}");
    const std::string start = concat("export function ", definition.name, '$');
    out_.line(start, variant.name, generics(" = never"), '(', comma_separated(parameters), "): ", type, ';');
    out_.line(start, "is", variant.name, generics(), "(value: ", type, "): value is ", variant.name, generics(), ';');
    for (size_t index = 0; index < variant.fields.size(); ++index) {
      for (const std::string& field : {concat(index), variant.labels[index]}) {
        if (!field.empty())
          out_.line(start, variant.name, '$', field, generics(), "(value: ", type, "): ", shown(variant.fields[index]),
                    ';');
      }
    }
  }

  ModuleFile::Shared& shared_;
  ScriptProgram& program_;
  core::Program& core_;
  ModuleId module_;
  std::string place_;
  std::set<ModuleId>& imported_;
  Names names_{"$prelude", '$'};
  std::map<ModuleId, std::string> namespaces_;
  std::vector<TypeId> parameters_;
  Writer out_{Syntax::JavaScript};
};

}  // namespace

std::string write_declarations(ModuleFile::Shared& shared, ModuleId module, std::set<ModuleId>& imported) {
  DeclarationWriter writer(shared, module, shared.place_of(module), imported);
  writer.declare_types();
  const core::Program& core = shared.program.core;
  for (const auto& [id, item] : shared.program.items) {
    const auto documentation = core.documentation.find(core.functions[id].info.name);
    if (item.module == module && item.is_public)
      writer.declare(id, item.name,
                     documentation == core.documentation.end() ? std::string_view() : documentation->second);
  }
  return writer.text();
}

std::string declare_exports(ModuleFile::Shared& shared, const std::string& place, std::span<const core::Export> exports,
                            std::set<ModuleId>& imported) {
  DeclarationWriter writer(shared, {}, place, imported);
  for (const core::Export& exported : exports)
    writer.declare(exported.function, project::script_name_of(exported.name), exported.documentation);
  return writer.text();
}

}  // namespace xo::source::js

// What one file imports, and the names that it gives to that.
#include <algorithm>
#include <ranges>

#include "ffi/literals.hpp"
#include "project/scripts.hpp"
#include "source-backend/js/program.hpp"

namespace xo::source::js {
namespace {

constexpr std::string_view reserved_words =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends "
    "false "
    "finally for function if implements import in instanceof interface let new null package private protected public "
    "return static super switch then this throw true try typeof undefined var void while with yield $first $last";

std::string runtime_place(std::string_view file) {
  return concat(runtime_folder, file, ".mjs");
}

bool tells_of_floats(const core::Types& types, TypeId type, const std::map<TypeId, std::string>& known) {
  if (core::is_floating(type) || known.contains(type)) return true;
  return types[type].kind != TypeKind::Function &&
         std::ranges::any_of(types[type].arguments, [&](TypeId each) { return tells_of_floats(types, each, known); });
}

}  // namespace

ModuleFile::ModuleFile(Shared& shared, ModuleId module, std::string place)
    : program(shared.program), shared(shared), module(module), place(std::move(place)), names(reserved_words, '$') {}

std::string ModuleFile::url_of(const std::string& other) const {
  return ffi::quote(ffi::url_between(place, other));
}

// What is imported has a `$` and a letter at its start, and no name of the user's has.
std::string ModuleFile::helper(std::string_view file, std::string_view name, std::string_view alias) {
  shared.runtime_files.emplace(file);
  std::string& known = named_imports_[runtime_place(file)][std::string(name)];
  if (known.empty()) known = names.take(alias.empty() ? concat('$', name) : alias);
  return known;
}

std::string ModuleFile::from_prelude(std::string_view name) {
  std::string& known = named_imports_[std::string(project::prelude_place)][std::string(name)];
  if (known.empty()) known = names.take(name == "List$Empty$const" ? "$empty" : concat('$', name));
  return known;
}

std::string ModuleFile::import_whole(const std::string& from, std::string_view wanted) {
  std::string& known = namespaces_[from];
  if (known.empty()) known = names.take(concat('$', wanted));
  return known;
}

std::string ModuleFile::namespace_of(ModuleId other) {
  shared.modules.insert(other);
  const std::string_view name = program.name_of(other);
  return import_whole(shared.place_of(other), name.substr(name.rfind('/') + 1));
}

std::string ModuleFile::function(FunctionId id) {
  const Item& item = program.items.at(id);
  if (const Replacement* own = item.replacement) {
    const bool is_operator = own->file == "integers" || own->file == "failures";
    return helper(own->file, own->name, is_operator ? "" : concat('$', own->file, '_', own->name));
  }
  return item.module == module ? item.name : concat(namespace_of(item.module), '.', item.name);
}

std::string ModuleFile::constructor(TypeId type, uint32_t variant) {
  const core::Definition& definition = program.core.types.definition(type);
  const std::string& name = definition.variants[variant].name;
  if (definition.module == "gleam") return from_prelude(name == "Cons" ? "NonEmpty" : name);
  const ModuleId home = program.module_of(definition);
  return home == module ? name : concat(namespace_of(home), '.', name);
}

std::string ModuleFile::only_value(TypeId type, uint32_t variant) {
  if (program.core.types.is_list(type)) return from_prelude("List$Empty$const");
  const core::Definition& definition = program.core.types.definition(type);
  const ModuleId home = program.module_of(definition);
  return concat(home == module ? "" : namespace_of(home) + '.', definition.name, '$', definition.variants[variant].name,
                "$const");
}

std::string ModuleFile::describe(TypeId type, Need need, const std::map<TypeId, std::string>& known) const {
  const core::Types& types = program.core.types;
  if (types[type].kind == TypeKind::Parameter) return known.contains(type) ? known.at(type) : "undefined";
  if (need == Need::Floats && !tells_of_floats(types, type, known)) return "undefined";
  std::string text = ffi::quote(need == Need::Floats && core::is_floating(type) ? "Float" : program.type_name(type));
  for (const TypeId argument : types[type].arguments) append(text, ", ", describe(argument, need, known));
  return types[type].arguments.empty() ? text : concat('[', text, ']');
}

std::string ModuleFile::imports() const {
  std::string text;
  for (const auto& [from, imported] : named_imports_) {
    const auto renamed = [](const auto& each) { return concat(each.first, " as ", each.second); };
    append(text, "import { ", comma_separated(imported, renamed), " } from ", url_of(from), ";\n");
  }
  for (const auto& [from, name] : namespaces_) append(text, "import * as ", name, " from ", url_of(from), ";\n");
  return text;
}

std::string field_access(const ScriptProgram& program, const core::Variant& variant, size_t field) {
  const bool has_label = field < variant.labels.size() && !variant.labels[field].empty();
  if (!has_label && program.is_sealed) return concat(".$", field);
  return has_label ? '.' + ffi::property_of(variant.labels[field]) : concat('[', field, ']');
}

}  // namespace xo::source::js

// Writes what a module has: its externals, classes, implementations, constants, variables and functions, in that order.
#include <algorithm>
#include <ranges>

#include "ffi/literals.hpp"
#include "project/scripts.hpp"
#include "source-backend/js/program.hpp"

namespace xo::source::js {
namespace {

class ModuleWriter {
 public:
  explicit ModuleWriter(ModuleFile& file) : file_(file), program_(file.program), core_(program_.core) {
    for (const auto& [id, item] : program_.items) {
      if (item.module == file.module) own_.push_back(id);
    }
    std::ranges::stable_sort(own_, {}, [&](FunctionId id) { return core_.functions[id].info.location.span.begin; });
  }

  std::string write() {
    for (const FunctionId id : own_) write_if_imported(id);
    if (file_.module) {
      const ast::Module& syntax = program_.project.modules[file_.module].syntax;
      for (size_t index = 0; index < syntax.types.size(); ++index)
        write_type(core::DefinitionId(program_.lowering.checked.modules[file_.module].types[index].index),
                   syntax.types[index]);
    }
    for (const Implementation& each : program_.implementations) {
      if (program_.items.at(each.function).module == file_.module) write_implementation(each);
    }
    for (const FunctionId id : own_) {
      if (is_value(id)) write_constant(id);
    }
    out_.gap();
    for (const auto& [id, name] : file_.globals) {
      const FunctionId initial = core_.globals[id].initial;
      out_.line("let ", name, initial ? " = " + file_.function(initial) : "", ';');
    }
    for (const FunctionId id : own_) {
      if (!is_value(id) && !is_imported(id)) write_item(id);
    }
    return out_.text();
  }

 private:
  bool is_value(FunctionId id) const { return core_.functions[id].is_constant && program_.items.at(id).needs.empty(); }

  bool is_imported(FunctionId id) const {
    const std::optional<core::Import>& import = core_.functions[id].info.import;
    return program_.items.at(id).replacement != nullptr || (import && import->kind == core::Import::Kind::JavaScript);
  }

  void document(const std::string& name) {
    const auto found = core_.documentation.find(name);
    if (found != core_.documentation.end()) out_.comment(found->second);
  }

  void write_item(FunctionId id) {
    out_.gap();
    document(core_.functions[id].info.name);
    write_function(file_, id, out_);
  }

  void write_if_imported(FunctionId id) {
    const Item& item = program_.items.at(id);
    const core::Function& function = core_.functions[id];
    if (!is_imported(id)) return;
    if (item.replacement != nullptr) {
      if (!item.is_public) return;
      const std::string& given = item.replacement->given_module;
      const std::string extra = given.empty() ? "" : ", " + file_.namespace_of(program_.module_named(given));
      const std::string own = file_.function(id);
      // FFI files may call it before this file has run.
      return out_.line("export function ", item.name, "(...values) {\n  return ", own, "(...values", extra, ");\n}");
    }
    const core::Import& import = function.info.import.value();
    const project::ScriptId target = program_.link_of(function).target;
    const std::string from = target ? file_.url_of(file_.shared.place_of_script(target)) : ffi::quote(import.module);
    // Node finds only some of the names that such a file exports.
    if (target && program_.project.scripts->all[target].is_commonjs() && import.name != "default") {
      const std::string whole = file_.names.take("$file");
      out_.line("import ", whole, " from ", from, ";\nconst ", item.name, " = ", whole, '[', ffi::quote(import.name),
                "];");
    } else {
      out_.line("import { ", import.name == item.name ? "" : import.name + " as ", item.name, " } from ", from, ';');
    }
    if (item.is_exported) out_.line("export { ", item.name, " };");
  }

  void write_type(core::DefinitionId id, const ast::CustomType& source) {
    const core::Definition& definition = core_.types.definitions()[id];
    const project::Module& module = program_.project.modules[file_.module];
    const bool is_open = source.is_public && !source.is_opaque;
    // The functions of a polyfill are in a file of their own, and the runtime's own files are given modules.
    const bool is_exported =
        is_open || !module.polyfills.empty() || module.subject || module.origin == project::Origin::Runtime;
    if (definition.module == "gleam/dict")
      return out_.line("export { Dict } from ", file_.url_of(std::string(project::dict_place)), ';');
    for (const core::Variant& variant : definition.variants) {
      out_.gap();
      document(
          concat(definition.module, '.', definition.name, definition.variants.size() == 1 ? "" : '.' + variant.name));
      write_class(definition, variant, is_exported ? "export " : "", is_open);
      if (is_open && !module.relative_path.starts_with("xo/internal/")) write_accessors(definition, variant);
    }
  }

  static std::vector<std::string> parameters_of(const core::Variant& variant) {
    std::vector<std::string> names;
    names.reserve(variant.labels.size());
    for (const std::string& label : variant.labels)
      names.push_back(label.empty() ? concat('$', names.size()) : project::script_name_of(label));
    return names;
  }

  void write_class(const core::Definition& definition, const core::Variant& variant, std::string_view start,
                   bool is_open) {
    const std::string head = concat(start, "class ", variant.name, " extends ", file_.from_prelude("CustomType"));
    if (variant.fields.empty())
      return out_.line(head, " {}\n", start, "const ", definition.name, '$', variant.name,
                       "$const = /* @__PURE__ */ new ", variant.name, "();");
    const std::vector<std::string> parameters = parameters_of(variant);
    out_.open(head, " {");
    out_.open("constructor(", comma_separated(parameters), ") {");
    out_.line("super();");
    for (size_t index = 0; index < parameters.size(); ++index)
      out_.line("this", field_access(program_, variant, index), " = ", parameters[index], ';');
    out_.close("}");
    for (size_t index = 0; program_.is_sealed && is_open && index < parameters.size(); ++index) {
      if (variant.labels[index].empty()) out_.line("get ", index, "() { return this.$", index, "; }");
    }
    if (program_.shows_values) write_field_types(definition, variant);
    out_.close("}");
  }

  void write_field_types(const core::Definition& definition, const core::Variant& variant) {
    std::map<TypeId, std::string> known;
    std::vector<std::string> parameters;
    for (const TypeId parameter : definition.parameters)
      known[parameter] = parameters.emplace_back(concat('$', parameters.size()));
    std::vector<std::string> fields;
    for (const TypeId field : variant.fields) fields.push_back(file_.describe(field, Need::Floats, known));
    while (!fields.empty() && fields.back() == "undefined") fields.pop_back();
    if (!fields.empty())
      out_.line("static $fields = (", comma_separated(parameters), ") => [", comma_separated(fields), "];");
  }

  // The official target's API for FFI files.
  void write_accessors(const core::Definition& definition, const core::Variant& variant) {
    const std::string start = concat("export const ", definition.name, '$');
    const std::string parameters = comma_separated(parameters_of(variant));
    out_.line(start, variant.name, " = (", parameters, ") => ",
              variant.fields.empty() ? concat(definition.name, '$', variant.name, "$const")
                                     : concat("new ", variant.name, '(', parameters, ')'),
              ';');
    out_.line(start, "is", variant.name, " = (value) => value instanceof ", variant.name, ';');
    for (size_t index = 0; index < variant.fields.size(); ++index) {
      const auto add = [&](const auto&... name) {
        out_.line(start, name..., " = (value) => value", field_access(program_, variant, index), ';');
      };
      const std::string& label = variant.labels[index];
      add(variant.name, '$', index);
      if (label.empty()) continue;
      add(variant.name, '$', label);
      const auto shares_it = [&](const core::Variant& other) { return std::ranges::contains(other.labels, label); };
      if (&variant == definition.variants.data() && std::ranges::all_of(definition.variants, shares_it)) add(label);
    }
  }

  // Notes how to get from the description of a type to that of each parameter within it.
  void find_paths(TypeId type, const std::string& path, std::map<TypeId, std::string>& paths) const {
    if (core_.types[type].kind == TypeKind::Parameter) paths.try_emplace(type, path);
    for (size_t index = 0; index < core_.types[type].arguments.size(); ++index)
      find_paths(core_.types[type].arguments[index], concat(path, "?.[", index + 1, ']'), paths);
  }

  void write_implementation(const Implementation& each) {
    const core::Function& function = core_.functions[each.function];
    std::string implementation = file_.function(each.function);
    if (const std::map<TypeId, Need>& needs = program_.items.at(each.function).needs; !needs.empty()) {
      const core::Substitution arguments = program_.arguments_of(each.method, signature_of(core_.types, function));
      std::vector<std::string> given;
      while (given.size() < function.parameters.size()) given.push_back(concat('$', given.size()));
      std::vector<std::string> parameters = given;
      std::map<TypeId, std::string> paths;
      for (const TypeId parameter : program_.items.at(each.method).needs | std::views::keys)
        find_paths(arguments.at(parameter), parameters.emplace_back(concat('$', parameters.size())), paths);
      for (const TypeId parameter : needs | std::views::keys)
        given.push_back(paths.contains(parameter) ? paths[parameter] : "undefined");
      implementation =
          concat('(', comma_separated(parameters), ") => ", implementation, '(', comma_separated(given), ')');
    }
    out_.gap();
    out_.line(file_.helper("traits", "implement"), '(', file_.function(each.method), ", ", ffi::quote(each.type_name),
              ", ", implementation, ");");
  }

  // After the constants that it needs. Plain data needs only those that it names: it calls none of its functions.
  void write_constant(FunctionId id) {
    if (!started_.insert(id).second) return;
    const auto calls = [](const Node& node) { return node.op == Op::Call || node.op == Op::Apply; };
    const bool is_computed = std::ranges::any_of(core_.functions[id].nodes, calls) && core_.functions[id].may_compute;
    std::set<FunctionId> seen{id};
    for (std::vector pending{id}; !pending.empty();) {
      const Item& user = program_.items.at(pending.back());
      pending.pop_back();
      for (const Item::Use& use : user.uses) {
        if (program_.items.at(use.function).module != file_.module || !seen.insert(use.function).second) continue;
        if (is_value(use.function)) write_constant(use.function);
        if (is_computed || (core_.functions[use.function].is_constant && !is_value(use.function)))
          pending.push_back(use.function);
      }
    }
    write_item(id);
  }

  ModuleFile& file_;
  ScriptProgram& program_;
  core::Program& core_;
  std::vector<FunctionId> own_;
  std::set<FunctionId> started_;
  Writer out_{Syntax::JavaScript};
};

}  // namespace

// The public ones come first, so that they have the official target's names.
void name_items(ModuleFile& file) {
  ScriptProgram& program = file.program;
  for (const bool is_public : {true, false}) {
    for (auto& [id, item] : program.items) {
      if (item.module != file.module || item.is_public != is_public) continue;
      std::string name = project::script_name_of(own_part(program.core.functions[id].info.name));
      if (name.empty() || name.front() < 'a' || name.front() > 'z') name.insert(0, "_");
      item.name = file.names.take(name);
    }
  }
  for (const Item& item : program.items | std::views::values) {
    if (item.module != file.module) continue;
    for (const core::GlobalId id : item.globals) {
      if (!file.globals.contains(id)) file.globals[id] = file.names.take(own_part(program.core.globals[id].name));
    }
  }
}

std::string write_module(ModuleFile& file) {
  return ModuleWriter(file).write();
}

}  // namespace xo::source::js

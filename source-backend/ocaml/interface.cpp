// Writes what a library's host sees: OCaml's own types for the values that cross, and the code that converts them.
#include <algorithm>
#include <array>
#include <utility>

#include "core/boundary/direct.hpp"
#include "source-backend/ocaml/structure.hpp"

namespace xo::source::ocaml {
namespace {

class InterfaceWriter {
 public:
  InterfaceWriter(const Structure& structure, Writer& out)
      : structure_(structure), program_(structure.program), types_(program_.core.types), out_(out) {}

  void write() {
    Names names(concat(keywords, " array bool bytes char exn float host int int64 list option result string unit"),
                '_');
    for (const TypeId type : program_.host_types) {
      if (is_custom(type)) mirrors_[type] = names.take(snake_case(program_.describe(type)));
    }
    // They have a path, because `Program` is opened where the values are converted.
    out_.open("module Types = struct");
    std::string_view start = "type ";
    for (const auto& [type, name] : mirrors_) write_mirror(type, name, std::exchange(start, "and "));
    if (!program_.host_imports.empty()) write_host_type(start);
    out_.close("end\n\ninclude Types\n\nexception Failed = Program.Failed\n");
    out_.open("module Boundary = struct\n  open Program");
    start = "let rec ";
    for (const auto& [type, name] : mirrors_) write_conversions(type, name, std::exchange(start, "and "));
    for (const core::Export& exported : program_.core.exports) write_entry(exported);
    if (!program_.host_imports.empty()) write_set_host();
    out_.close("end");
    Names values(concat(keywords, " set_host"), '_');
    for (const core::Export& exported : program_.core.exports) write_export(exported, values.take(exported.name));
    if (!program_.host_imports.empty())
      out_.line("\n(** Call it before a call needs the host. *)\nlet set_host : host -> unit = Boundary.set_host");
  }

 private:
  bool is_option(TypeId type) const { return program_.is(type, "gleam/option", "Option"); }
  bool is_custom(TypeId type) const {
    return types_[type].kind == TypeKind::Data && types_.definition(type).module != "gleam" && !is_option(type);
  }

  std::string shown_function(std::span<const TypeId> parameters, TypeId result) const {
    return concat(parameters.empty() ? "unit" : join(parameters, " -> ", [&](TypeId each) { return shown(each); }),
                  " -> ", shown(result));
  }
  std::string shown_function(const core::Function& function) const {
    const core::TypeList& signature = types_[signature_of(types_, function)].arguments;
    return shown_function(signature.first(signature.size() - 1), signature.back());
  }

  std::string shown(TypeId type) const {
    const core::TypeList& arguments = types_[type].arguments;
    const auto each = [&](std::string_view between) {
      return join(arguments, between, [&](TypeId part) { return shown(part); });
    };
    if (type == core::int_type) return "int";
    if (type == core::string_type || type == core::bit_array_type) return "string";
    if (type == core::codepoint_type) return "Uchar.t";
    if (is_custom(type)) return mirrors_.at(type);
    if (arguments.empty()) return structure_.type(type);
    if (types_[type].kind == TypeKind::Tuple) return concat('(', each(" * "), ')');
    if (types_[type].kind == TypeKind::Function)
      return concat('(', shown_function(arguments.first(arguments.size() - 1), arguments.back()), ')');
    return arguments.size() == 2 ? concat('(', each(", "), ") result")
                                 : each("") + (is_option(type) ? " option" : " list");
  }

  static std::vector<std::string> numbered(size_t count) {
    std::vector<std::string> names;
    while (names.size() < count) names.push_back(concat('a', names.size()));
    return names;
  }

  std::vector<std::string> converted(std::span<const TypeId> types, bool is_outward) const {
    std::vector<std::string> parts = numbered(types.size());
    for (size_t index = 0; index < parts.size(); ++index)
      parts[index] = convert(types[index], parts[index], is_outward);
    return parts;
  }

  static std::string spaced(const std::vector<std::string>& operands) {
    return operands.empty() ? "()" : join(operands, " ", std::identity());
  }

  // It takes and gives an operand.
  std::string convert(TypeId type, const std::string& value, bool is_outward) const {
    const core::TypeList& arguments = types_[type].arguments;
    const std::string_view way = is_outward ? "to_" : "of_";
    if (type == core::int_type)
      return concat("(Crossing.", program_.is_growing(type) ? "whole_" : "word_", way, "host ", value, ')');
    if (program_.is_predefined(type)) return concat("(Crossing.", structure_.type(type), '_', way, "host ", value, ')');
    if (is_custom(type)) return concat('(', way, "host'", mirrors_.at(type), ' ', value, ')');
    if (arguments.empty()) return value;
    if (types_.is_list(type))
      return concat("(List.rev (List.rev_map (fun a0 -> ", convert(arguments[0], "a0", is_outward), ") ", value, "))");
    if (types_[type].kind == TypeKind::Function)
      return is_outward ? closure_to_host(type, value) : closure_of_host(type, value);
    return concat("(match ", value, " with ", arms(type, is_outward), ')');
  }

  std::string closure_to_host(TypeId type, const std::string& value) const {
    const core::TypeList& signature = types_[type].arguments;
    std::vector<std::string> given = converted(signature.first(signature.size() - 1), false);
    given.insert(given.begin(), "closure'");
    return concat(
        "(let closure' = ", value, " in fun ", spaced(numbered(signature.size() - 1)), " -> enter' \"\" (fun () -> ",
        convert(signature.back(), concat('(', structure_.call(program_.applier_of(type), given), ')'), true), "))");
  }

  // `callee` is the host's.
  std::string calling_host(const std::string& callee, std::span<const TypeId> parameters, TypeId result) const {
    return concat("fun ", spaced(numbered(parameters.size())), " -> ",
                  convert(result, concat('(', callee, ' ', spaced(converted(parameters, true)), ')'), false));
  }

  std::string closure_of_host(TypeId type, const std::string& value) const {
    const core::TypeList& signature = types_[type].arguments;
    const std::vector<core::Variant>& closures = types_.variants(type);
    const auto own = std::ranges::find(closures, core::host_closure, &core::Variant::name) - closures.begin();
    const std::array field{
        concat("(Obj.repr (", calling_host("closure'", signature.first(signature.size() - 1), signature.back()), "))")};
    return concat("(let closure' = ", value, " in ", structure_.construct(type, static_cast<uint32_t>(own), field).text,
                  ')');
  }

  std::string_view module_of(TypeId type) const {
    if (is_custom(type)) return "Types.";
    return is_option(type) ? "Option." : "Result.";
  }

  // A variant as the host has it: an expression, a pattern, or with types for fields a declaration.
  std::string outer_form(TypeId type, uint32_t index, const std::vector<std::string>& fields,
                         bool declares = false) const {
    const core::Variant& variant = types_.variants(type)[index];
    if (types_[type].kind == TypeKind::Tuple) return concat('(', comma_separated(fields), ')');
    const std::string_view path = declares ? "" : module_of(type);
    if (fields.empty()) return concat(path, variant.name);
    std::string text = concat(path, variant.name, declares ? " of " : " ");
    if (!is_custom(type) || std::ranges::contains(variant.labels, ""))
      return declares ? text + join(fields, " * ", std::identity()) : concat(text, '(', comma_separated(fields), ')');
    const bool is_record = program_.variant_count(type) == 1;
    if (is_record) text.clear();
    Names labels(keywords, '_');
    for (size_t field = 0; field < fields.size(); ++field)
      append(text, field == 0 ? "{ " : "; ", is_record ? path : "", labels.take(variant.labels[field]),
             declares ? " : " : " = ", fields[field]);
    return text + " }";
  }

  std::string arms(TypeId type, bool is_outward) const {
    std::string text;
    for (uint32_t variant = 0; variant < program_.variant_count(type); ++variant) {
      const core::TypeList fields = program_.fields_of(type, variant);
      const std::vector<std::string> names = numbered(fields.size());
      const std::vector<std::string> parts = converted(fields, is_outward);
      const std::string inner = structure_.construct(type, variant, is_outward ? names : parts).text;
      const std::string outer = outer_form(type, variant, is_outward ? parts : names);
      append(text, is_custom(type) ? "\n  | " : " | ", is_outward ? inner : outer, " -> ", is_outward ? outer : inner);
    }
    return text;
  }

  void write_mirror(TypeId type, const std::string& name, std::string_view start) {
    out_.gap();
    out_.comment(program_.documentation_of(type));
    if (!core::shows_parts(types_, type)) return out_.line(start, name, " = Program.", structure_.type(type));
    out_.open(start, name, " =");
    for (uint32_t variant = 0; variant < program_.variant_count(type); ++variant) {
      std::vector<std::string> fields;
      for (const TypeId field : program_.fields_of(type, variant)) fields.push_back(shown(field));
      const std::string declared = outer_form(type, variant, fields, true);
      out_.line(declared.starts_with('{') ? "" : "| ", declared);
      if (!declared.starts_with('{'))
        out_.comment(program_.documentation_of(type, types_.variants(type)[variant].name));
    }
    out_.close();
  }

  void write_conversions(TypeId type, const std::string& name, std::string_view start) {
    const auto body = [&](bool is_outward) {
      return core::shows_parts(types_, type) ? "match value with" + arms(type, is_outward) : "value";
    };
    out_.gap();
    out_.line(start, "to_host'", name, " (value : ", structure_.type(type), ") : Types.", name, " = ", body(true));
    out_.line("and of_host'", name, " (value : Types.", name, ") : ", structure_.type(type), " = ", body(false));
  }

  void write_entry(const core::Export& exported) {
    const core::TypeList& signature =
        types_[signature_of(types_, program_.core.functions[exported.function])].arguments;
    const std::string call =
        structure_.call(exported.function, converted(signature.first(signature.size() - 1), false));
    out_.gap();
    out_.line("let export'", &exported - program_.core.exports.data(), ' ', spaced(numbered(signature.size() - 1)),
              " =\n  enter' ", quoted(Syntax::OCaml, program_.place_of(exported.function) + ": "), " (fun () -> ",
              convert(signature.back(), concat('(', call, ')'), true), ')');
  }

  void write_export(const core::Export& exported, const std::string& name) {
    const core::Function& function = program_.core.functions[exported.function];
    out_.gap();
    out_.comment(exported.documentation);
    out_.line("let ", name, " : ", function.is_constant ? shown(function.result) : shown_function(function),
              " = Boundary.export'", &exported - program_.core.exports.data(), function.is_constant ? " ()" : "");
  }

  void write_host_type(std::string_view start) {
    Names labels(keywords, '_');
    out_.gap();
    out_.open("(** What the library imports. *)\n", start, "host = {");
    for (const FunctionId id : program_.host_imports) {
      const core::Function& function = program_.core.functions[id];
      out_.line(host_labels_.emplace_back(labels.take(own_part(without_instance(function.info.name)))), " : ",
                shown_function(function), ';');
      out_.comment(program_.documentation_of(function.info.name));
    }
    out_.close("}");
  }

  void write_set_host() {
    out_.gap();
    out_.open("let set_host (host' : Types.host) =");
    for (size_t index = 0; index < host_labels_.size(); ++index) {
      const FunctionId id = program_.host_imports[index];
      const core::TypeList& signature = types_[signature_of(types_, program_.core.functions[id])].arguments;
      out_.line(
          structure_.functions.at(id), " := (",
          calling_host("host'.Types." + host_labels_[index], signature.first(signature.size() - 1), signature.back()),
          ");");
    }
    out_.line("()");
    out_.close();
  }

  const Structure& structure_;
  ClosedProgram& program_;
  core::Types& types_;
  Writer& out_;
  std::map<TypeId, std::string> mirrors_;
  std::vector<std::string> host_labels_;
};

}  // namespace

void write_interface(const Structure& structure, Writer& out) {
  InterfaceWriter(structure, out).write();
}

}  // namespace xo::source::ocaml

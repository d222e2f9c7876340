// Writes what a library's host sees: Rust's own types for the values that cross, and the code that converts them.
#include <algorithm>
#include <array>

#include "core/boundary/direct.hpp"
#include "source-backend/rust/crate.hpp"

namespace xo::source::rust {
namespace {

constexpr std::string_view taken_by_interface =
    " Box Clone Copy Debug Err Failure Fn Host LazyLock None Ok Option PartialEq Rc Result Some String Vec program "
    "set_host main";

class InterfaceWriter {
 public:
  InterfaceWriter(const Crate& crate, Writer& outside, Writer& inside)
      : crate_(crate),
        program_(crate.program),
        types_(program_.core.types),
        outside_(outside),
        inside_(inside),
        names_(concat(keywords, taken_by_interface), '_') {}

  void write() {
    for (const TypeId type : program_.host_types) {
      if (is_custom(type)) mirrors_[type] = names_.take(program_.describe(type));
    }
    for (const auto& [type, name] : mirrors_)
      core::shows_parts(types_, type) ? write_mirror(type, name) : write_opaque(type, name);
    for (const core::Export& exported : program_.core.exports) write_export(exported);
    if (!program_.host_imports.empty()) write_host();
  }

 private:
  // How a type is written. Within a recursive type, another must be behind a pointer.
  struct Setting {
    std::string_view prefix;
    bool boxes;
    Setting direct() const { return {prefix, false}; }
  };
  static constexpr Setting inner{"super::", false};

  bool is_option(TypeId type) const { return program_.is(type, "gleam/option", "Option"); }
  bool is_custom(TypeId type) const {
    return types_[type].kind == TypeKind::Data && types_.definition(type).module != "gleam" && !is_option(type);
  }
  bool is_boxed(TypeId type, Setting setting) const {
    return setting.boxes && types_.is_recursive(type) && core::shows_parts(types_, type);
  }

  // Whether it has neither functions nor opaque values.
  bool is_plain(TypeId type, std::set<TypeId>& seen) const {
    if (!types_.has_variants(type) || program_.is_predefined(type) || !seen.insert(type).second) return true;
    if (types_[type].kind == TypeKind::Function || !core::shows_parts(types_, type)) return false;
    return std::ranges::all_of(types_.variants(type), [&](const core::Variant& variant) {
      return std::ranges::all_of(variant.fields, [&](TypeId field) { return is_plain(field, seen); });
    });
  }
  bool is_plain(TypeId type) const {
    std::set<TypeId> seen;
    return is_plain(type, seen);
  }

  std::string shown(TypeId type, Setting setting) const {
    const core::TypeList& arguments = types_[type].arguments;
    const auto each = [&](const auto& parts, Setting within) {
      return comma_separated(parts, [&](TypeId part) { return shown(part, within); });
    };
    if (type == core::int_type) return "i64";
    if (type == core::string_type) return "String";
    if (type == core::bit_array_type) return "Vec<u8>";
    if (type == core::codepoint_type) return "char";
    if (types_.is_list(type)) return concat("Vec<", each(arguments, setting.direct()), '>');
    if (is_custom(type)) {
      const std::string name = concat(setting.prefix, mirrors_.at(type));
      return is_boxed(type, setting) ? concat("Box<", name, '>') : name;
    }
    if (types_[type].kind == TypeKind::Tuple)
      return concat('(', each(arguments, setting), arguments.size() == 1 ? ",)" : ")");
    if (types_[type].kind == TypeKind::Function)
      return concat("Rc<dyn Fn(", each(arguments.first(arguments.size() - 1), setting.direct()), ") -> Result<",
                    shown(arguments.back(), setting.direct()), ", ", setting.prefix, "Failure>>");
    return arguments.empty() ? crate_.type(type)
                             : concat(types_.definition(type).name, '<', each(arguments, setting), '>');
  }

  static std::vector<std::string> numbered(size_t count) {
    std::vector<std::string> names;
    while (names.size() < count) names.push_back(concat('a', names.size()));
    return names;
  }

  // `place` is only read.
  std::string to_host(TypeId type, const std::string& place, Setting setting) const {
    const core::TypeList& arguments = types_[type].arguments;
    if (program_.is_growing(type) || program_.is_predefined(type)) return place + ".to_host()";
    if (is_custom(type))
      return concat(is_boxed(type, setting) ? "Box::new(" : "(", "to_", mirrors_.at(type), "(&", place, "))");
    if (crate_.is_copy(type) && types_[type].kind != TypeKind::Function) return place + ".clone()";
    if (types_.is_list(type)) return concat(place, ".to_host(|item| ", to_host(arguments[0], "(*item)", inner), ')');
    if (types_[type].kind == TypeKind::Function) {
      std::vector<std::string> given = numbered(arguments.size() - 1);
      const std::string parameters = comma_separated(given);
      for (size_t index = 0; index < given.size(); ++index)
        given[index] = from_host(arguments[index], given[index], inner);
      given.insert(given.begin(), "closure.clone()");
      return concat("{ let closure = ", place, ".clone(); Rc::new(move |", parameters,
                    "| enter(b\"\", || { let result = ", crate_.call(program_.applier_of(type), given), "; ",
                    to_host(arguments.back(), "result", inner), " })) as ", shown(type, inner), " }");
    }
    const auto part = [&](uint32_t variant, size_t field) {
      return to_host(types_.variants(type)[variant].fields[field], place + crate_.access(type, variant, field),
                     setting);
    };
    if (types_[type].kind == TypeKind::Tuple) {
      std::string parts;
      for (size_t field = 0; field < arguments.size(); ++field) append(parts, part(0, field), ", ");
      return concat('(', parts, ')');
    }
    return concat("match ", place, " { ", crate_.pattern(type, 0), " => ", is_option(type) ? "Some(" : "Ok(",
                  part(0, 0), "), _ => ", is_option(type) ? "None" : concat("Err(", part(1, 0), ')'), " }");
  }

  // `value` is taken.
  std::string from_host(TypeId type, const std::string& value, Setting setting) const {
    const core::TypeList& arguments = types_[type].arguments;
    if (program_.is_growing(type)) return concat("Small(", value, ')');
    if (program_.is_predefined(type)) return concat(crate_.type(type), "::from_host(&", value, ')');
    if (is_custom(type)) return concat("from_", mirrors_.at(type), is_boxed(type, setting) ? "(*" : "(", value, ')');
    if (types_[type].kind == TypeKind::Function) return closure_from_host(type, value);
    if (crate_.is_copy(type)) return value;
    if (types_.is_list(type))
      return concat("List::from_host(", value, ", |item| ", from_host(arguments[0], "item", inner), ')');
    const auto made = [&](uint32_t variant) {
      const core::TypeList& fields = types_.variants(type)[variant].fields;
      std::vector<std::string> parts = numbered(fields.size());
      for (size_t field = 0; field < fields.size(); ++field)
        parts[field] = from_host(fields[field], parts[field], setting);
      return crate_.construct(type, variant, parts);
    };
    if (types_[type].kind == TypeKind::Tuple)
      return concat("{ let (",
                    join(numbered(arguments.size()), "", [](const std::string& each) { return each + ", "; }),
                    ") = ", value, "; ", made(0), " }");
    return concat("match ", value, " { ", is_option(type) ? "Some" : "Ok", "(a0) => ", made(0), ", ",
                  is_option(type) ? "None" : "Err(a0)", " => ", made(1), " }");
  }

  std::string closure_from_host(TypeId type, const std::string& value) const {
    const core::TypeList& signature = types_[type].arguments;
    const auto parameters = signature.first(signature.size() - 1);
    std::vector<std::string> given = numbered(parameters.size());
    const std::string names = comma_separated(given);
    for (size_t index = 0; index < given.size(); ++index)
      given[index] = to_host(parameters[index], given[index], inner);
    const std::vector<core::Variant>& closures = types_.variants(type);
    const auto own = std::ranges::find(closures, core::host_closure, &core::Variant::name) - closures.begin();
    return concat("{ let host = ", value, "; let closure: Box<dyn Fn(",
                  comma_separated(parameters, [&](TypeId each) { return crate_.type(each); }), ") -> ",
                  crate_.type(signature.back()), "> = Box::new(move |", names, "| { let result = or_fail(host(",
                  comma_separated(given), ")); ", from_host(signature.back(), "result", inner), " }); ",
                  crate_.construct(type, static_cast<uint32_t>(own), std::array<std::string, 1>{"Rc::new(closure)"}),
                  " }");
  }

  void write_opaque(TypeId type, const std::string& name) {
    outside_.gap();
    outside_.comment(program_.documentation_of(type));
    outside_.line("#[derive(Clone)]\npub struct ", name, "(program::Inside", name, ");");
    inside_.line("pub type Inside", name, " = ", crate_.type(type), ';');
    inside_.line("fn to_", name, "(value: &Inside", name, ") -> super::", name, " { super::", name,
                 "(value.clone()) }");
    inside_.line("fn from_", name, "(value: super::", name, ") -> Inside", name, " { value.0 }");
  }

  // A variant's fields with labels in braces, or in brackets if any lacks one.
  std::string fields_of(TypeId type, uint32_t variant, std::string_view start,
                        const std::function<std::string(size_t)>& show) const {
    const core::Variant& source = types_.variants(type)[variant];
    if (source.fields.empty()) return "";
    const bool has_labels = !std::ranges::contains(source.labels, "");
    Names labels(keywords, '_');
    std::vector<std::string> parts;
    parts.reserve(source.fields.size());
    for (size_t field = 0; field < source.fields.size(); ++field)
      parts.push_back(concat(start, has_labels ? labels.take(source.labels[field]) + ": " : "", show(field)));
    return concat(has_labels ? " { " : "(", comma_separated(parts), has_labels ? " }" : ")");
  }

  void write_mirror(TypeId type, const std::string& name) {
    const std::vector<core::Variant>& variants = types_.variants(type);
    const bool is_struct = variants.size() == 1;
    const bool boxes = types_.is_recursive(type);
    outside_.gap();
    outside_.comment(program_.documentation_of(type));
    outside_.line(is_plain(type) ? "#[derive(Clone, Debug, PartialEq)]" : "#[derive(Clone)]");
    if (!is_struct) outside_.open("pub enum ", name, " {");
    std::string to_arms;
    std::string from_arms;
    Names variant_names("Self", '_');
    for (uint32_t index = 0; index < variants.size(); ++index) {
      const core::TypeList& fields = variants[index].fields;
      const std::string own = variant_names.take(variants[index].name);
      const std::string declared =
          fields_of(type, index, is_struct ? "pub " : "", [&](size_t at) { return shown(fields[at], {"", boxes}); });
      if (!is_struct) outside_.comment(program_.documentation_of(type, variants[index].name));
      is_struct ? outside_.line("pub struct ", name, declared, declared.ends_with('}') ? "" : ";")
                : outside_.line(own, declared, ',');
      const std::string path = concat("super::", name, is_struct ? "" : "::" + own);
      append(to_arms, crate_.pattern(type, index), " => ", path,
             fields_of(type, index, "",
                       [&](size_t at) {
                         return to_host(fields[at], "value" + crate_.access(type, index, at), {inner.prefix, boxes});
                       }),
             ",\n");
      std::vector<std::string> parts = numbered(fields.size());
      append(from_arms, path, fields_of(type, index, "", [&](size_t at) { return parts[at]; }), " => ");
      for (size_t at = 0; at < parts.size(); ++at) parts[at] = from_host(fields[at], parts[at], {inner.prefix, boxes});
      append(from_arms, crate_.construct(type, index, parts), ",\n");
    }
    if (!is_struct) outside_.close("}");
    inside_.line("fn to_", name, "(value: &", crate_.type(type), ") -> super::", name, " {\nmatch *value {\n", to_arms,
                 "}\n}");
    inside_.line("fn from_", name, "(value: super::", name, ") -> ", crate_.type(type), " {\nmatch value {\n",
                 from_arms, "}\n}");
  }

  struct Parameters {
    std::vector<std::string> names;
    std::vector<TypeId> types;
  };

  Parameters parameters_of(const core::Function& function) const {
    Parameters found;
    Names names(keywords, '_');
    for (const VariableId each : function.parameters) {
      const core::Variable& variable = function.variables[each];
      found.names.push_back(names.take(variable.name ? program_.context.symbols[variable.name] : "argument"));
      found.types.push_back(variable.type);
    }
    return found;
  }

  // Text is borrowed.
  std::string declared(const std::vector<std::string>& names, const std::vector<TypeId>& types, Setting setting) const {
    std::vector<std::string> parts;
    parts.reserve(names.size());
    for (size_t index = 0; index < names.size(); ++index)
      parts.push_back(
          concat(names[index], ": ", types[index] == core::string_type ? "&str" : shown(types[index], setting)));
    return comma_separated(parts);
  }

  // Empty unless it is a number, a Bool or a String.
  std::string literal(FunctionId constant) const {
    if (!crate_.is_const(constant)) return "";
    const Routine& routine = program_.routines.at(constant);
    const Node& node = routine[routine.body[0].value];
    if (node.op == Op::Constant) return literal(node.function());
    if (node.op == Op::Number) return number_literal(node.value, node.type);
    if (node.type == core::bool_type) return crate_.pattern(node.type, node.variant);
    const std::optional<std::string_view> text = literal_of(program_, routine, node);
    return text ? concat("program::utf8(", quoted(Syntax::Rust, *text), ')') : "";
  }

  void write_export(const core::Export& exported) {
    const core::Function& function = program_.core.functions[exported.function];
    const std::string result = shown(function.result, {});
    const bool is_item = function.is_constant && is_plain(function.result);
    const std::string name = names_.take(is_item ? upper_case(exported.name) : exported.name);
    outside_.gap();
    outside_.comment(exported.documentation);
    if (const std::string known = literal(exported.function); !known.empty())
      return outside_.line("pub const ", name, ": ", function.result == core::string_type ? "&str" : result, " = ",
                           known, ';');
    const auto [names, types] = parameters_of(function);
    const std::string call = concat("program::export_", name, '(', comma_separated(names), ')');
    if (is_item) {
      outside_.line("pub static ", name, ": std::sync::LazyLock<", result, "> = std::sync::LazyLock::new(|| ", call,
                    ".unwrap());");
    } else {
      outside_.line("pub fn ", name, '(', declared(names, types, {}), ") -> Result<", result, ", Failure> {\n    ",
                    call, "\n}");
    }
    std::vector<std::string> given = numbered(names.size());
    inside_.gap();
    inside_.open("pub fn export_", name, '(', declared(given, types, inner), ") -> Result<",
                 shown(function.result, inner), ", super::Failure> {");
    for (size_t index = 0; index < given.size(); ++index) given[index] = from_host(types[index], given[index], inner);
    inside_.open("enter(", quoted(Syntax::Rust, program_.place_of(exported.function) + ": "), ", || {");
    inside_.line("let result = ",
                 function.is_constant ? crate_.read_constant(exported.function) : crate_.call(exported.function, given),
                 ';');
    inside_.line(to_host(function.result, "result", inner));
    inside_.close("})");
    inside_.close("}");
  }

  void write_host() {
    outside_.gap();
    outside_.open("/// What the library imports. Give one to `set_host` before a call needs it.\npub trait Host {");
    Names methods(keywords, '_');
    for (const FunctionId id : program_.host_imports) {
      const core::Function& function = program_.core.functions[id];
      const auto [names, types] = parameters_of(function);
      const std::string method = methods.take(own_part(without_instance(function.info.name)));
      outside_.comment(program_.documentation_of(function.info.name));
      outside_.line("fn ", method, "(&self", names.empty() ? "" : ", ", declared(names, types, {}), ')',
                    function.result == core::nil_type ? "" : " -> " + shown(function.result, {}), ';');
      std::vector<std::string> given = numbered(names.size());
      std::vector<std::string> parameters;
      for (size_t index = 0; index < given.size(); ++index) {
        parameters.push_back(concat(given[index], ": ", crate_.type(types[index])));
        given[index] = concat(types[index] == core::string_type ? "&" : "", to_host(types[index], given[index], inner));
      }
      inside_.gap();
      inside_.open("fn ", crate_.functions.at(id), '(', comma_separated(parameters), ") -> ",
                   crate_.type(function.result), " {");
      inside_.line("let result = host_in(&HOST).", method, '(', comma_separated(given), ");\n",
                   from_host(function.result, "result", inner));
      inside_.close("}");
    }
    outside_.close("}\n");
    outside_.line(
        "/// Sets the host of this thread's calls.\npub fn set_host(host: Rc<dyn Host>) {\n    "
        "program::set(&program::HOST, host)\n}");
    inside_.line("thread_local!(pub static HOST: Global<Rc<dyn super::Host>> = const { Cell::new(None) });");
  }

  const Crate& crate_;
  ClosedProgram& program_;
  core::Types& types_;
  Writer& outside_;
  Writer& inside_;
  Names names_;
  std::map<TypeId, std::string> mirrors_;
};

}  // namespace

void write_interface(const Crate& crate, Writer& outside, Writer& inside) {
  InterfaceWriter(crate, outside, inside).write();
}

}  // namespace xo::source::rust

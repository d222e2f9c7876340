#include "source-backend/ocaml/structure.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace xo::source::ocaml {

const std::string_view keywords =
    "and as asr assert begin class constraint do done downto effect else end exception external false for fun function "
    "functor if in include inherit initializer land lazy let lor lsl lsr lxor match method mod module mutable new "
    "nonrec object of open or private rec sig struct then to true try type val virtual when while with";

namespace {

// What runtime/emit/ocaml defines, or generated code takes from the standard library.
constexpr std::string_view taken_values =
    " apart attempt blank ignore is_library literal not overflow raise ref run start text";
constexpr std::string_view taken_types =
    " array bit_array bool buffer bytes char digits exn float int int64 integer list option ref string text unit "
    "utf_codepoint";
// A variant type may have no more with fields. A polymorphic one may.
constexpr size_t most_constructors = 240;

}  // namespace

void Structure::name_types() {
  Names type_names(concat(keywords, taken_types), '_');
  Names constructors("Big Error Exit Failed Fits Large Misfit None Not_found Ok Small Some Unsigned Unwinding", '_');
  Names labels(concat(keywords, " buffer contents digits low start stop value"), '_');
  const core::Types& types = program.core.types;
  for (const TypeId type : program.types) {
    if (types[type].kind == TypeKind::Tuple || types.is_list(type) || type == core::bool_type || type == core::nil_type)
      continue;
    const bool is_predefined = program.is_predefined(type);
    const auto take = [&](Names& names, const std::string& wanted) {
      return is_predefined ? wanted : names.take(wanted);
    };
    Named& named = named_[type];
    named.name = type == core::string_type ? "text" : take(type_names, snake_case(program.describe(type)));
    const size_t count = program.variant_count(type);
    for (size_t field = 0; count == 1 && field < program.fields_of(type, 0).size(); ++field) {
      const std::string_view label = program.label_of(type, 0, field);
      named.labels.push_back(take(labels, label.empty() ? concat(named.name, '_', field) : std::string(label)));
    }
    for (uint32_t variant = 0; named.labels.empty() && variant < count; ++variant)
      named.constructors.push_back(
          concat(count > most_constructors ? "`" : "", take(constructors, program.describe(type, variant))));
  }
}

Structure::Structure(ClosedProgram& program) : program(program), values(concat(keywords, taken_values), '_') {
  name_types();
  for (const core::GlobalId id : program.globals) globals[id] = values.take(flattened(program.core.globals[id].name));
  for (const auto& [id, routine] : program.routines) {
    const core::FunctionInfo& info = routine.function.info;
    const bool is_system = info.import && info.import->module == core::runtime_library;
    functions[id] = is_system ? "System." + info.import->name : values.take(flattened(info.name));
  }
}

std::string Structure::type(TypeId type) const {
  const core::Type& source = program.core.types[type];
  if (program.is_growing(type)) return "Whole.t";
  if (core::is_floating(type)) return "float";
  if (core::is_number(type)) return core::format_of(type).bits == 64 ? "int64" : "int";
  if (type == core::bool_type || type == core::nil_type) return type == core::bool_type ? "bool" : "unit";
  if (program.core.types.is_list(type)) return this->type(source.arguments[0]) + " list";
  switch (source.kind) {
    case TypeKind::Buffer: return "buffer";
    case TypeKind::External: return "Obj.t";
    case TypeKind::Slots: return this->type(source.arguments[0]) + " array";
    case TypeKind::Tuple:
      if (source.arguments.empty()) return "unit";
      return concat('(', join(source.arguments, " * ", [&](TypeId each) { return this->type(each); }), ')');
    default: return named_.at(type).name;
  }
}

Phrase Structure::construct(TypeId type, uint32_t variant, std::span<const std::string> fields) const {
  const core::Types& types = program.core.types;
  if (types[type].kind == TypeKind::Tuple || type == core::nil_type) return {concat('(', comma_separated(fields), ')')};
  if (type == core::bool_type) return {variant == core::true_variant ? "true" : "false"};
  if (types.is_list(type)) return fields.empty() ? Phrase{"[]"} : Phrase{concat(fields[0], " :: ", fields[1]), true};
  const Named& named = named_.at(type);
  if (named.labels.empty()) {
    if (fields.empty()) return {named.constructors[variant]};
    return {concat(named.constructors[variant], " (", comma_separated(fields), ')'), true};
  }
  std::string text;
  for (size_t index = 0; index < fields.size(); ++index)
    append(text, index == 0 ? "{ " : "; ", named.labels[index], " = ", fields[index]);
  // These share their labels.
  return {program.is_predefined(type) ? concat('(', text, " } : ", named.name, ')') : text + " }"};
}

const std::string* Structure::record_label(TypeId type, size_t field) const {
  const auto found = named_.find(type);
  return found == named_.end() || found->second.labels.empty() ? nullptr : &found->second.labels[field];
}

const std::string& Structure::literal(std::string_view bytes, bool is_text) {
  std::string& name = literals_[{is_text, std::string(bytes)}];
  if (!name.empty()) return name;
  // The apostrophe keeps it apart from every other name.
  name = concat("text'", literals_.size());
  literals.line("let ", name, is_text ? " = text " : " = literal ", quoted(Syntax::OCaml, bytes));
  return name;
}

std::string Structure::call(FunctionId function, const std::vector<std::string>& operands) const {
  const core::Function& callee = program.core.functions[function];
  const bool is_host = callee.info.import && callee.info.import->kind == core::Import::Kind::Wasm;
  const std::string name = concat(is_host ? "!" : "", functions.at(function));
  // One that fails must not do so before it is used.
  const bool is_value = callee.is_constant && !std::ranges::contains(callee.nodes, Op::Call, &Node::op);
  return is_value ? name : concat(name, ' ', operands.empty() ? "()" : join(operands, " ", std::identity()));
}

void Structure::write_types(Writer& out) const {
  std::string_view start = "type ";
  for (const auto& [type, named] : named_) {
    if (program.is_predefined(type)) continue;
    const auto types_of = [&](uint32_t variant) {
      return join(program.fields_of(type, variant), " * ", [&](TypeId each) { return this->type(each); });
    };
    out.gap();
    out.comment(program.documentation_of(type));
    const bool is_polymorphic = named.constructors.size() > most_constructors;
    std::string_view opening = named.constructors.empty() ? " = |" : " =";
    if (is_polymorphic) opening = " = [";
    if (!named.labels.empty()) opening = " = {";
    out.open(std::exchange(start, "and "), named.name, opening);
    for (size_t field = 0; field < named.labels.size(); ++field)
      out.line(named.labels[field], " : ", this->type(program.fields_of(type, 0)[field]), ';');
    for (uint32_t variant = 0; variant < named.constructors.size(); ++variant) {
      const std::string fields = types_of(variant);
      out.line("| ", named.constructors[variant], fields.empty() ? "" : " of ", fields);
    }
    out.close();
    if (is_polymorphic || !named.labels.empty()) out.line(is_polymorphic ? ']' : '}');
  }
}

Phrase number_literal(int64_t value, TypeId type, bool is_growing) {
  constexpr int64_t largest_immediate = (int64_t{1} << 62) - 1;
  if (is_growing) {
    const bool is_immediate = value >= -largest_immediate && value <= largest_immediate;
    return {concat(is_immediate ? "Whole.small " : "Whole.of_word ", value < 0 ? "(" : "", value,
                   is_immediate ? "" : "L", value < 0 ? ")" : ""),
            true};
  }
  if (!core::is_floating(type)) return {concat(value, core::format_of(type).bits == 64 ? "L" : ""), value < 0};
  const auto number = std::bit_cast<double>(value);
  if (std::isfinite(number)) return {decimal(number), value < 0};
  return {concat("Int64.float_of_bits (", value, "L)"), true};
}

}  // namespace xo::source::ocaml

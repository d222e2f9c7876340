#include "source-backend/rust/crate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace xo::source::rust {

const std::string_view keywords =
    "abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if "
    "impl in let loop macro match mod move mut override priv pub ref return self Self static struct super trait true "
    "try type typeof union unsafe unsized use virtual where while yield";

namespace {

// What runtime/emit/rust and Rust's prelude define.
constexpr std::string_view taken_types =
    "Self Any AssertUnwindSafe BitArray Box Buffer Cell Clone Cons Copy DigitsBig Failure Misfit Default Deref Digits "
    "Drop Err External File Fn FnMut "
    "FnOnce From Global Int Integer Into Iterator List LocalKey Node None Ok Option PartialEq Rc Read RefCell Result "
    "Row Seek Send Shared Sized Small Some Step String Sync Text Unwinding UtfCodepoint Vec Write";
constexpr std::string_view taken_values =
    " abandon attempt catching check_stack checked copy_of depth drop_later drop_the_rest enter enter_call get hole "
    "host_in leave_call "
    "misfit never or_fail overflow result run set stack_address start text trap unwind utf8 DEEPEST_DROP DROP_DEPTH "
    "HAS_UNDROPPED "
    "IS_LIBRARY SPARE_STACK STACK_END STACK_SIZE";

}  // namespace

Crate::Crate(ClosedProgram& program) : program(program), values(concat(keywords, taken_values), '_') {
  Names type_names(taken_types, '_');
  for (const TypeId each : program.types) name_type(each, type_names);
  for (const core::GlobalId id : program.globals)
    globals[id] = values.take(upper_case(flattened(program.core.globals[id].name)));
  for (const std::vector<FunctionId>& group : program.groups) {
    for (const FunctionId id : group) {
      const Routine& routine = program.routines.at(id);
      const core::FunctionInfo& info = routine.function.info;
      if (info.import && info.import->module == core::runtime_library) {
        functions[id] = "system::" + info.import->name;
        continue;
      }
      const bool is_constant = routine.function.is_constant;
      functions[id] = values.take(is_constant ? upper_case(flattened(info.name)) : flattened(info.name));
      if (is_constant && routine.body.size() == 1 && routine.body[0].kind == Statement::Kind::Return &&
          can_be_const(routine, routine.body[0].value))
        consts_.insert(id);
    }
  }
}

void Crate::name_type(TypeId type, Names& names) {
  const core::Types& types = program.core.types;
  if (types[type].kind == TypeKind::Tuple || types.is_list(type) || type == core::bool_type || type == core::nil_type)
    return;
  Named& named = named_[type];
  const bool is_predefined = program.is_predefined(type);
  named.name = is_predefined ? types.definition(type).name : names.take(program.describe(type));
  if (type == core::string_type) named.name = "Text";
  Names variant_names("Self", '_');
  Names accessors(concat(keywords, " clone same"), '_');
  const size_t count = program.variant_count(type);
  for (uint32_t index = 0; index < count; ++index) {
    Variant& variant = named.variants.emplace_back(variant_names.take(program.describe(type, index)));
    variant.accessor = accessors.take(snake_case(variant.name));
    const size_t field_count = program.fields_of(type, index).size();
    Names labels(keywords, '_');
    for (size_t field = 0; field < field_count; ++field) {
      const std::string_view label = program.label_of(type, index, field);
      variant.labels.push_back(label.empty() ? concat('_', field) : labels.take(label));
    }
    if (field_count == 0) continue;
    const std::string wanted = named.name + (count == 1 ? "Fields" : variant.name);
    variant.payload = named.name;
    if (count != 1 || program.is_boxed(type)) variant.payload = is_predefined ? wanted : names.take(wanted);
  }
}

bool Crate::can_be_const(const Routine& routine, NodeId value) const {
  const Node& node = routine[value];
  if (node.op == Op::Constant) return is_const(node.function());
  if (node.op != Op::Construct) return node.op == Op::Number || node.op == Op::Bytes;
  if (program.is_boxed(node.type) && (!node.children.empty() || program.core.types[node.type].kind == TypeKind::Slots))
    return false;
  return std::ranges::all_of(node.children, [&](NodeId child) { return can_be_const(routine, child); });
}

std::string Crate::type(TypeId type) const {
  const core::Type& source = program.core.types[type];
  if (program.is_growing(type)) return "Int";
  if (core::is_number(type)) {
    const NumberFormat& format = core::format_of(type);
    const char whole = format.is_signed ? 'i' : 'u';
    return concat(format.is_float ? 'f' : whole, format.bits);
  }
  if (type == core::bool_type || type == core::nil_type) return type == core::bool_type ? "bool" : "()";
  if (program.core.types.is_list(type)) return concat("List<", this->type(source.arguments[0]), '>');
  switch (source.kind) {
    case TypeKind::Buffer: return "Buffer";
    case TypeKind::External: return "External";
    case TypeKind::Slots: return concat("Row<", this->type(source.arguments[0]), '>');
    case TypeKind::Tuple: {
      const std::string parts =
          concat('(', comma_separated(source.arguments, [&](TypeId each) { return this->type(each); }),
                 source.arguments.size() == 1 ? ",)" : ")");
      return program.is_boxed(type) ? concat("Shared<", parts, '>') : parts;
    }
    default: return named_.at(type).name;
  }
}

bool Crate::is_copy(TypeId type) const {
  if (core::is_number(type)) return !program.is_growing(type);
  const auto found = named_.find(type);
  if (found == named_.end()) return type == core::bool_type || type == core::nil_type;
  return std::ranges::all_of(found->second.variants, [](const Variant& each) { return each.labels.empty(); });
}

bool Crate::is_indirect(TypeId type) const {
  return program.is_boxed(type) || program.variant_count(type) != 1;
}

std::string Crate::pattern(TypeId type, uint32_t variant) const {
  if (program.core.types.is_list(type)) return variant == core::empty_variant ? "List::Empty" : "List::Cons(_)";
  if (type == core::bool_type) return variant == core::true_variant ? "true" : "false";
  if (program.variant_count(type) == 1) return "_";
  const Named& named = named_.at(type);
  return concat(named.name, "::", named.variants[variant].name, named.variants[variant].labels.empty() ? "" : "(_)");
}

std::string Crate::construct(TypeId type, uint32_t variant, std::span<const std::string> fields) const {
  const core::Types& types = program.core.types;
  const auto shared = [&](const std::string& text) {
    return program.is_boxed(type) ? concat("Shared::new(", text, ')') : text;
  };
  if (types[type].kind == TypeKind::Slots) return concat("Row::of(vec![", comma_separated(fields), "], ", variant, ')');
  if (types[type].kind == TypeKind::Tuple || type == core::nil_type)
    return shared(concat('(', comma_separated(fields), fields.size() == 1 ? ",)" : ")"));
  if (types.is_list(type) && !fields.empty()) return concat("List::new(", comma_separated(fields), ')');
  if (types.is_list(type)) return concat("<", this->type(type), ">::Empty");
  if (type == core::bool_type) return pattern(type, variant);
  const Named& named = named_.at(type);
  const Variant& made = named.variants[variant];
  std::string path = concat(named.name, "::", made.name);
  if (fields.empty()) return path;
  std::vector<std::string> labelled;
  labelled.reserve(fields.size());
  for (size_t index = 0; index < fields.size(); ++index)
    labelled.push_back(concat(made.labels[index], ": ", fields[index]));
  const std::string payload = shared(concat(made.payload, " { ", comma_separated(labelled), " }"));
  return named.variants.size() == 1 ? payload : concat(path, '(', payload, ')');
}

std::string Crate::access(TypeId type, uint32_t variant, size_t field) const {
  if (program.core.types.is_list(type)) return concat(".cons().", field);
  if (program.core.types[type].kind == TypeKind::Tuple) return concat('.', field);
  const std::vector<Variant>& variants = named_.at(type).variants;
  return concat(variants.size() == 1 ? "" : concat('.', variants[variant].accessor, "()"), '.',
                variants[variant].labels[field]);
}

std::string Crate::call(FunctionId function, std::vector<std::string> arguments) const {
  const bool steps = program.tail_group(function) != 0;
  if (steps) arguments.emplace_back("0");
  return concat(functions.at(function), '(', comma_separated(arguments), steps ? ").finish()" : ")");
}

std::string Crate::read_constant(FunctionId constant) const {
  return functions.at(constant) + (is_const(constant) ? "" : ".with(Clone::clone)");
}

void Crate::write_types(Writer& out) const {
  for (const auto& [type, named] : named_) {
    if (!program.is_predefined(type)) write_type(type, named, out);
  }
}

void Crate::write_type(TypeId type, const Named& named, Writer& out) const {
  out.gap();
  out.comment(program.documentation_of(type));
  const bool is_boxed = program.is_boxed(type);
  const auto held = [&](const Variant& each) { return is_boxed ? concat("Shared<", each.payload, '>') : each.payload; };
  const bool is_struct = named.variants.size() == 1 && !named.variants[0].labels.empty();
  if (is_struct && is_boxed) out.line("pub type ", named.name, " = ", held(named.variants[0]), ';');
  if (!is_struct) {
    out.line(is_copy(type) ? "#[derive(Clone, Copy, PartialEq)]" : "#[derive(Clone)]");
    out.open("pub enum ", named.name, " {");
    for (const Variant& each : named.variants) {
      out.comment(program.documentation_of(type, each.name));
      out.line(each.name, each.labels.empty() ? "" : concat('(', held(each), ')'), ',');
    }
    out.close("}");
  }
  for (uint32_t index = 0; index < named.variants.size(); ++index) {
    const Variant& variant = named.variants[index];
    if (variant.labels.empty()) continue;
    const core::TypeList fields = program.fields_of(type, index);
    if (!is_boxed) out.line("#[derive(Clone)]");
    out.open("pub struct ", variant.payload, " {");
    for (size_t field = 0; field < fields.size(); ++field)
      out.line(variant.labels[field], ": ", this->type(fields[field]), ',');
    out.close("}");
  }
  if (!is_struct && !is_copy(type)) write_methods(type, named, out);
}

void Crate::write_methods(TypeId type, const Named& named, Writer& out) const {
  out.open("impl ", named.name, " {");
  for (const Variant& each : named.variants) {
    if (!each.labels.empty()) out.line("accessor!(", each.accessor, ", ", each.name, ", ", each.payload, ");");
  }
  if (compared.contains(type)) {
    out.open("fn same(&self, other: &Self) -> bool {");
    out.open("match (self, other) {");
    for (const Variant& each : named.variants) {
      if (each.labels.empty()) {
        out.line("(Self::", each.name, ", Self::", each.name, ") => true,");
      } else if (program.is_boxed(type)) {
        out.line("(Self::", each.name, "(left), Self::", each.name, "(right)) => left.same(right),");
      }
    }
    out.line("_ => false,");
    out.close("}");
    out.close("}");
  }
  out.close("}");
}

std::string number_literal(int64_t value, TypeId type) {
  const NumberFormat& format = core::format_of(type);
  if (!format.is_float)
    return format.is_signed ? concat(value, 'i', format.bits) : concat(static_cast<uint64_t>(value), 'u', format.bits);
  const auto number = std::bit_cast<double>(value);
  if (std::isfinite(number)) return concat(decimal(number), 'f', format.bits);
  if (std::isnan(number)) return concat('f', format.bits, "::NAN");
  return concat('f', format.bits, number > 0 ? "::INFINITY" : "::NEG_INFINITY");
}

}  // namespace xo::source::rust

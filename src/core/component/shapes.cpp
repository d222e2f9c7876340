#include "core/component/shapes.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "core/component/names.hpp"
#include "wit/selection.hpp"

namespace xo::core {
namespace {

// None if it is no number.
TypeId sized_type_of(wit::Kind kind) {
  switch (kind) {
    case wit::Kind::S8: return i8_type;
    case wit::Kind::S16: return i16_type;
    case wit::Kind::S32: return i32_type;
    case wit::Kind::S64: return i64_type;
    case wit::Kind::U8: return u8_type;
    case wit::Kind::U16: return u16_type;
    case wit::Kind::U32: return u32_type;
    case wit::Kind::U64: return u64_type;
    case wit::Kind::F32: return f32_type;
    case wit::Kind::F64: return float_type;
    default: return {};
  }
}

TypeId unsigned_type_of(uint32_t size) {
  if (size == 1) return u8_type;
  return size == 2 ? u16_type : u32_type;
}

}  // namespace

std::nullopt_t Shapes::refuse(std::string reason) {
  if (misfit_.empty()) misfit_ = std::move(reason);
  return std::nullopt;
}

bool Shapes::has_count(const wit::Type& declared, std::string_view parts, std::string_view name, size_t count) {
  if (declared.members.size() == count) return true;
  refuse(concat('`', name, "` has ", count, ' ', parts, ", and WIT's `",
                declared.name.empty() ? wit::keyword_of(declared.kind) : declared.name, "` has ",
                declared.members.size(), '.'));
  return false;
}

// A name that is taken, or is a keyword, has something added to it on one side or the other.
void Shapes::check_name(const wit::Member& declared, std::string_view name) {
  const std::string theirs = bare_name(declared.name);
  const std::string ours = bare_name(name);
  if (!ours.contains(theirs) && !theirs.starts_with(ours))
    refuse(concat('`', name, "` is where WIT has `", declared.name, "`. They must be in the same order."));
}

ShapeId Shapes::pair(wit::TypeId declared, TypeId type, bool is_runtime) {
  is_runtime_ = is_runtime;
  return pair(declared, type);
}

ShapeId Shapes::pair_handle(wit::TypeId resource, bool is_borrowed, TypeId type, bool is_runtime) {
  is_runtime_ = is_runtime;
  std::optional<Shape> made = make_handle(resource, is_borrowed, type);
  if (!made) refuse(concat('`', program_.types.show(type), "` cannot stand for `", show(resource), "`."));
  if (!made) return shapes_.add({});
  made->type = type;
  made->layout = layouts_.of(resource);
  return shapes_.add(*std::move(made));
}

ShapeId Shapes::pair(wit::TypeId declared, TypeId type) {
  if (declared) declared = world_.model.unaliased(declared);
  if (const auto known = known_.find({declared, type, is_runtime_}); known != known_.end()) return known->second;
  std::optional<Shape> made = misfit_.empty() ? make(declared, type) : std::nullopt;
  const std::string shown = concat('`', program_.types.show(type), '`');
  if (!made && !declared) refuse(concat(shown, " is where WIT has no value, which is `Nil`."));
  if (!made) refuse(concat(shown, " cannot stand for `", show(declared), "`."));
  if (layouts_.of(declared).size == wit::Layout::too_large) refuse(concat("One ", shown, " would take over 128 MiB."));
  if (!made || !misfit_.empty()) return shapes_.add({});
  made->type = type;
  made->layout = layouts_.of(declared);
  made->borrows |= made->part && shapes_[made->part].borrows;
  for (const Shape::Case& each : made->cases)
    made->borrows |= std::ranges::any_of(each.fields, [&](ShapeId field) { return shapes_[field].borrows; });
  return known_[{declared, type, is_runtime_}] = shapes_.add(*std::move(made));
}

std::string Shapes::show(wit::TypeId declared) const {
  if (!declared) return "_";
  const wit::Type& type = world_.model[declared];
  if (!type.name.empty()) return type.name;
  if (type.kind == wit::Kind::Own) return show(type.members[0].type);
  const std::string arguments = join(type.members, ", ", [&](const wit::Member& each) { return show(each.type); });
  return concat(wit::keyword_of(type.kind), arguments.empty() ? "" : concat('<', arguments, '>'));
}

std::optional<Shape> Shapes::make(wit::TypeId declared, TypeId type) {
  const auto when = [](bool fits, Shape shape) { return fits ? std::optional(std::move(shape)) : std::nullopt; };
  if (!declared) return when(type == nil_type, {});
  const wit::Type& source = world_.model[declared];
  if (const TypeId number = sized_type_of(source.kind)) {
    const bool is_general = is_floating(number) ? type == float_type : type == int_type || type == word_type;
    return when(type == number || is_general, {.kind = Shape::Kind::Number, .number = number});
  }
  if (source.kind == wit::Kind::Own || source.kind == wit::Kind::Borrow)
    return make_handle(world_.model.unaliased(source.members[0].type), source.kind == wit::Kind::Borrow, type);
  if (const wit::Layout& layout = layouts_.of(declared);
      is_runtime_ && type == u32_type && (layout.tag_size > 0 || source.kind == wit::Kind::Flags))
    return Shape{.kind = Shape::Kind::Number,
                 .number = unsigned_type_of(layout.tag_size ? layout.tag_size : layout.size)};
  if (const HostType described = describe(type); described.form == Form::Converted)
    return Shape{.kind = Shape::Kind::Converted, .part = pair(declared, types_.source(described.parts[0]))};
  switch (source.kind) {
    case wit::Kind::Bool:
      return when(type == bool_type, {.kind = Shape::Kind::Cases, .cases = {{false_variant}, {true_variant}}});
    case wit::Kind::Char: return when(type == codepoint_type, {.kind = Shape::Kind::Codepoint});
    case wit::Kind::String: return when(type == string_type, {.kind = Shape::Kind::Bytes, .number = u8_type});
    case wit::Kind::List: return make_list(source.members[0].type, type);
    case wit::Kind::Flags: return make_flags(source, type);
    case wit::Kind::Option:
    case wit::Kind::Result:
    case wit::Kind::Tuple:
    case wit::Kind::Record:
    case wit::Kind::Variant:
    case wit::Kind::Enum: return make_cases(source, type);
    default: return refuse(concat("xo does not support `", show(declared), "` yet."));
  }
}

std::optional<Shape> Shapes::make_list(wit::TypeId element, TypeId type) {
  const HostType described = describe(type);
  if (described.form == Form::List)
    return Shape{.kind = Shape::Kind::List, .part = pair(element, types_.source(described.parts[0]))};
  TypeId own;
  if (described.form == Form::Numbers) own = types_.source(described.parts[0]);
  if (type == bit_array_type || (is_runtime_ && type == string_type)) own = u8_type;
  const TypeId number = sized_type_of(world_.model[world_.model.unaliased(element)].kind);
  if (!own || number != (own == int_type ? i64_type : own)) return std::nullopt;
  return Shape{.kind = Shape::Kind::Bytes, .number = number};
}

std::optional<Shape> Shapes::make_cases(const wit::Type& declared, TypeId type) {
  const HostType described = describe(type);
  if (described.form != Form::Record && described.form != Form::Enumeration && described.form != Form::Nil)
    return std::nullopt;
  const std::vector<Variant> variants = program_.types.variants(type);
  const bool is_tuple = program_.types[type].kind == TypeKind::Tuple;
  Shape made{.kind = Shape::Kind::Cases};
  if (declared.kind == wit::Kind::Option) {
    if (!described.is("gleam/option", "Option")) return std::nullopt;
    made.cases = {{1}, {0, {pair(declared.members[0].type, variants[0].fields[0])}}};
  } else if (declared.kind == wit::Kind::Result) {
    if (!described.is("gleam", "Result")) return std::nullopt;
    for (const uint32_t index : {0, 1})
      made.cases.push_back({index, {pair(declared.members[index].type, variants[index].fields[0])}});
  } else if (declared.kind == wit::Kind::Tuple || declared.kind == wit::Kind::Record) {
    if (variants.size() != 1 || is_tuple != (declared.kind == wit::Kind::Tuple)) return std::nullopt;
    made.cases = {{0, pair_fields(declared, variants[0])}};
  } else {
    if (is_tuple || !has_count(declared, "constructors", described.name, variants.size())) return std::nullopt;
    for (uint32_t index = 0; index < variants.size(); ++index) {
      check_name(declared.members[index], variants[index].name);
      made.cases.push_back({index, pair_payload(declared.members[index], variants[index])});
    }
  }
  return made;
}

std::vector<ShapeId> Shapes::pair_fields(const wit::Type& declared, const Variant& variant) {
  if (!has_count(declared, "fields", variant.name.empty() ? "#(...)" : variant.name, variant.fields.size())) return {};
  std::vector<ShapeId> fields;
  for (size_t index = 0; index < variant.fields.size(); ++index) {
    if (index < variant.labels.size()) check_name(declared.members[index], variant.labels[index]);
    fields.push_back(pair(declared.members[index].type, variant.fields[index]));
  }
  return fields;
}

// Several fields stand for those of a tuple or a record.
std::vector<ShapeId> Shapes::pair_payload(const wit::Member& declared, const Variant& variant) {
  if (variant.fields.size() == 1) return {pair(declared.type, variant.fields[0])};
  if (!declared.type && variant.fields.empty()) return {};
  if (declared.type) {
    const wit::Type& payload = world_.model[world_.model.unaliased(declared.type)];
    if (payload.kind == wit::Kind::Tuple || payload.kind == wit::Kind::Record) return pair_fields(payload, variant);
  }
  refuse(concat('`', variant.name, "` has ", variant.fields.size(), " fields, and WIT's `", declared.name, "` has ",
                declared.type ? concat('`', show(declared.type), '`') : "no payload", '.'));
  return {};
}

std::optional<Shape> Shapes::make_flags(const wit::Type& declared, TypeId type) {
  if (describe(type).form != Form::Record || program_.types.variants(type).size() != 1) return std::nullopt;
  const Variant& variant = program_.types.variants(type)[0];
  if (!has_count(declared, "fields", program_.types.show(type), variant.fields.size())) return std::nullopt;
  for (size_t index = 0; index < variant.labels.size(); ++index)
    check_name(declared.members[index], variant.labels[index]);
  if (!std::ranges::all_of(variant.fields, [](TypeId field) { return field == bool_type; })) return std::nullopt;
  return Shape{.kind = Shape::Kind::Flags};
}

std::optional<Shape> Shapes::make_handle(wit::TypeId resource, bool is_borrowed, TypeId type) {
  if (is_runtime_ && type == u32_type) return Shape{.kind = Shape::Kind::Number, .number = u32_type};
  if (!wit::is_exported(world_, resource)) {
    if (describe(type).form != Form::External) return std::nullopt;
    return Shape{
        .kind = Shape::Kind::Imported, .resource = resource, .is_borrowed = is_borrowed, .borrows = is_borrowed};
  }
  if (const TypeId earlier = representations_.try_emplace(resource, type).first->second; earlier != type) {
    return refuse(concat("The resource `", show(resource), "` is `", program_.types.show(type), "` here, and `",
                         program_.types.show(earlier), "` elsewhere."));
  }
  return Shape{.kind = Shape::Kind::Exported, .resource = resource, .is_borrowed = is_borrowed};
}

}  // namespace xo::core

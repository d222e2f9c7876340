#include "core/boundary/host_types.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/components.hpp"
#include "base/text.hpp"

namespace xo::core {
namespace {

// A type whose fields have ever larger types has no end of parts.
constexpr size_t most_parts = 10'000;
// Part of every fingerprint, so that a snapshot in an earlier format is refused.
constexpr std::string_view snapshot_format = "2";

constexpr std::array conversions{
    Conversion{"gleam/dict", "Dict", Hook::DictToList, Hook::DictFromList},
    Conversion{"gleam/set", "Set", Hook::SetToList, Hook::SetFromList},
    Conversion{"gleam/string_tree", "StringTree", Hook::TreeToString, Hook::TreeFromString},
    Conversion{"gleam/dynamic", "Dynamic", Hook::DynamicToLevel, Hook::DynamicFromLevel},
    Conversion{"xo/array", "Array", Hook::ArrayToList, Hook::ArrayFromList},
    Conversion{"xo/bytes", "Bytes", Hook::BytesToBits, Hook::BytesFromBits},
};

constexpr Conversion official_dynamic{"gleam/dynamic", "Dynamic", Hook::DynamicToOfficialLevel, Hook::DynamicFromLevel};

const Conversion* conversion_of(const HostType& type) {
  if (type.style == Style::Official && type.is(official_dynamic.module, official_dynamic.name))
    return &official_dynamic;
  const auto found =
      std::ranges::find_if(conversions, [&](const Conversion& one) { return type.is(one.module, one.name); });
  return found == conversions.end() ? nullptr : &*found;
}

// What these stand for is not in a snapshot.
bool is_transient(const HostType& type) {
  return type.is("xo/internal/process/identity", "Pid") || type.is("xo/internal/process/identity", "Reference") ||
         type.is("xo/internal/process/message", "Name") || type.is("xo/internal/process/timers", "Timer");
}

// An array of anything but numbers stays in the module, except in a snapshot.
bool converts(const HostType& type, Host host) {
  if (type.name == "Dynamic") return host == Host::JavaScript && type.style != Style::Snapshot;
  return type.style == Style::Snapshot || !type.is_mutable();
}

Passing passing_of(Form form, Host host) {
  switch (form) {
    case Form::Nil:
    case Form::Unsupported: return Passing::Nothing;
    case Form::Int:
    case Form::Float:
    case Form::Sized: return Passing::Number;
    case Form::Numbers:
    case Form::String: return Passing::Bytes;
    // Only a message has room for a size in bits.
    case Form::BitArray: return host == Host::JavaScript ? Passing::Message : Passing::Bytes;
    case Form::List:
    case Form::Record:
    case Form::Converted: return Passing::Message;
    default: return Passing::Word;
  }
}

std::vector<HostTypeId> parts_of(const HostType& type) {
  std::vector<HostTypeId> parts = type.parts;
  for (const HostVariant& variant : type.variants) parts.append_range(variant.fields);
  return parts;
}

// FNV-1a, which is the same on every host.
uint64_t hash_of(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;
  for (unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

}  // namespace

HostTypeId HostTypes::describe(TypeId type, Style style) {
  size_t first = table_.size();
  HostTypeId root = intern(type, style);
  for (HostTypeId id(first); id.index < std::min(table_.size(), first + most_parts); ++id.index) {
    HostType made = table_[id];
    classify(made, sources_[id]);
    made.passing = passing_of(made.form, program_.target.host);
    table_[id] = std::move(made);
  }
  find_deep_types(first);
  return root;
}

HostTypeId HostTypes::intern(TypeId type, Style style) {
  HostTypeId& known = known_[{type, style}];
  if (known) return known;
  sources_.add(type);
  return known = table_.add({.style = style, .text = program_.types.show(type)});
}

void HostTypes::classify(HostType& made, TypeId type) {
  const Type& info = program_.types[type];
  if (is_number(type)) {
    made.format = &format_of(type);
    made.form = type == int_type ? Form::Int : Form::Float;
    if (is_sized(type)) made.form = Form::Sized;
  } else if (info.kind == TypeKind::Data) {
    made.form = classify_named(made, type);
  } else if (info.kind == TypeKind::Tuple) {
    made.form = Form::Record;
    add_variants(made, type);
  } else if (info.kind == TypeKind::Function && made.style != Style::Snapshot) {
    made.form = Form::Function;
    for (TypeId part : info.arguments) made.parts.push_back(intern(part, made.style));
  }
}

Form HostTypes::classify_named(HostType& made, TypeId type) {
  Types& types = program_.types;
  const Definition& definition = types.definition(type);
  made.module = definition.module;
  made.name = definition.name;
  if (type == nil_type) return Form::Nil;
  if (type == bool_type) return Form::Bool;
  if (type == codepoint_type) return Form::Codepoint;
  if (type == string_type) return Form::String;
  if (type == bit_array_type) return Form::BitArray;
  if (types.is_list(type)) {
    made.parts = {intern(types[type].arguments[0], made.style)};
    return Form::List;
  }
  if (made.is_mutable() && made.style != Style::Snapshot) {
    const TypeId element = made.name == "Bytes" ? u8_type : types[type].arguments[0];
    if (is_number(element)) {
      made.format = &format_of(element);
      made.parts = {intern(element, made.style)};
      return Form::Numbers;
    }
  }
  if (const Conversion* conversion = conversion_of(made); conversion && converts(made, program_.target.host)) {
    const Function& to_part = program_.functions[program_.runtime->function_of(conversion->to_part)];
    Substitution substitution;
    types.match(to_part.variables[to_part.parameters[0]].type, type, substitution);
    made.parts = {intern(types.substitute(to_part.result, substitution), made.style)};
    return Form::Converted;
  }
  return classify_custom(made, type);
}

Form HostTypes::classify_custom(HostType& made, TypeId type) {
  Types& types = program_.types;
  const Definition& definition = types.definition(type);
  if (made.style == Style::Snapshot && is_transient(made)) return Form::Unsupported;
  if (made.style == Style::Natural && made.is("xo/promise", "Promise"))
    made.parts = {intern(types[type].arguments[0], made.style)};
  if (definition.variants.empty() || definition.is_host_object)
    return made.style == Style::Snapshot ? Form::Unsupported : Form::External;
  // A handle is of one type, and an FFI file may pass any decoder to the one generic `decode.run`.
  const bool is_private = definition.is_built_in && definition.module != "gleam/dynamic/decode";
  bool is_hidden = made.style == Style::Natural || (made.style == Style::Official && is_private);
  if (definition.is_opaque && is_hidden) return Form::Opaque;
  if (made.is("gleam/dynamic", "Dynamic")) return Form::Unsupported;
  add_variants(made, type);
  return types.is_enumeration(type) ? Form::Enumeration : Form::Record;
}

void HostTypes::add_variants(HostType& made, TypeId type) {
  for (const Variant& variant : program_.types.variants(type)) {
    HostVariant& described = made.variants.emplace_back(variant.name, variant.labels);
    described.labels.resize(variant.fields.size());
    for (TypeId field : variant.fields) described.fields.push_back(intern(field, made.style));
  }
}

// The types before `first` are settled, and lead to none after it.
void HostTypes::find_deep_types(size_t first) {
  auto held_by = [&](size_t index) {
    const HostType& type = table_[HostTypeId(first + index)];
    return type.form == Form::Function ? std::vector<HostTypeId>() : parts_of(type);
  };
  Graph holds(table_.size() - first);
  for (size_t index = 0; index < holds.size(); ++index) {
    for (HostTypeId part : held_by(index)) {
      if (part.index >= first) holds[index].push_back(part.index - first);
    }
  }
  for (const Component& component : components(holds)) {
    bool is_deep = is_cycle(holds, component) ||
                   std::ranges::any_of(held_by(component[0]), [&](HostTypeId part) { return table_[part].is_deep; });
    for (uint32_t member : component) table_[HostTypeId(first + member)].is_deep = is_deep;
  }
}

const Conversion& HostTypes::conversion(HostTypeId id) const {
  return *conversion_of(table_[id]);
}

// Breadth first, from the root itself.
std::vector<HostTypeId> HostTypes::within(HostTypeId root) const {
  std::vector found{root};
  std::unordered_map<HostTypeId, bool> seen{{root, true}};
  for (size_t index = 0; index < found.size(); ++index) {
    for (HostTypeId part : parts_of(table_[found[index]])) {
      if (!std::exchange(seen[part], true)) found.push_back(part);
    }
  }
  return found;
}

HostTypeId HostTypes::obstacle(HostTypeId root) const {
  std::vector<HostTypeId> all = within(root);
  auto found = std::ranges::find(all, Form::Unsupported, [&](HostTypeId id) { return table_[id].form; });
  if (found == all.end()) return {};
  return all.size() >= most_parts ? root : *found;
}

bool HostTypes::holds_mutable(HostTypeId root) const {
  return std::ranges::any_of(within(root), [&](HostTypeId id) { return table_[id].is_mutable(); });
}

bool HostTypes::holds_fixed_int(HostTypeId root) const {
  const Form fixed = program_.target.has_bindings() ? Form::Numbers : Form::Int;
  return std::ranges::any_of(within(root), [&](HostTypeId id) {
    return table_[id].form == fixed && table_[id].format == &format_of(int_type);
  });
}

uint64_t HostTypes::fingerprint(HostTypeId root, std::string_view names) const {
  std::vector<HostTypeId> all = within(root);
  std::unordered_map<HostTypeId, size_t> places;
  for (HostTypeId id : all) places.emplace(id, places.size());
  std::string text = concat(snapshot_format, names);
  for (HostTypeId id : all) {
    const HostType& type = table_[id];
    append(text, '\n', type.format != nullptr ? type.text : type.name);
    for (HostTypeId part : type.parts) append(text, ' ', places[part]);
    for (const HostVariant& variant : type.variants) {
      append(text, '|', variant.name);
      for (size_t index = 0; index < variant.fields.size(); ++index)
        append(text, ' ', variant.labels[index], ':', places[variant.fields[index]]);
    }
  }
  return hash_of(text);
}

}  // namespace xo::core

#include "core/types.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>
#include <utility>

#include "base/components.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace xo::core {
namespace {

constexpr size_t longest_shown_type = 200;

// The definitions whose values could lie inside a value of this definition, were none of them in a cell.
std::vector<uint32_t> inline_definitions(const Types& types, const Definition& definition) {
  std::vector<TypeId> pending;
  for (const Variant& variant : definition.variants) pending.append_range(variant.fields);
  std::unordered_set<TypeId> seen;
  std::vector<uint32_t> found;
  while (!pending.empty()) {
    TypeId id = pending.back();
    pending.pop_back();
    const Type& type = types[id];
    if (!seen.insert(id).second || (type.kind != TypeKind::Data && type.kind != TypeKind::Tuple)) continue;
    if (type.kind == TypeKind::Data) found.push_back(type.identity);
    if (!types.is_list(id)) pending.append_range(type.arguments);
  }
  return found;
}

}  // namespace

int64_t narrowed(int64_t value, TypeId sized) {
  if (sized != f32_type) return format_of(sized).wrap(value);
  return std::bit_cast<int64_t>(double{static_cast<float>(std::bit_cast<double>(value))});
}

uint32_t single_precision(int64_t bits) {
  return std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<double>(bits)));
}

Types::Types() {
  intern(TypeKind::Int, {});
  intern(TypeKind::Float, {});
  for (uint32_t format = first_sized_format; format < number_formats.size(); ++format)
    intern(TypeKind::Sized, {}, format);
  intern(TypeKind::Buffer, {});
  for (DefinitionId definition :
       {string_definition, bit_array_definition, codepoint_definition, bool_definition, nil_definition}) {
    intern(TypeKind::Data, {}, definition.index);
  }
}

TypeId Types::intern(TypeKind kind, TypeList arguments, uint32_t identity) {
  size_t hash = combine_hash(0, pair_key(std::to_underlying(kind), identity));
  for (TypeId argument : arguments) hash = combine_hash(hash, argument.index);
  const auto is_it = [&](TypeId id) {
    const Type& known = (*this)[id];
    return known.kind == kind && known.identity == identity && known.arguments == arguments;
  };
  if (const TypeId known = by_hash_.find(hash, is_it)) return known;
  Type type{kind, identity, std::move(arguments), kind == TypeKind::Parameter};
  for (TypeId argument : type.arguments) {
    type.is_generic |= (*this)[argument].is_generic;
    type.depth = std::max(type.depth, (*this)[argument].depth + 1);
  }
  types_.push_back(std::move(type));
  variants_.emplace_back();
  return by_hash_.add(hash, TypeId(types_.size() - 1));
}

TypeId Types::function(TypeList parameters, TypeId result) {
  parameters.push_back(result);
  return intern(TypeKind::Function, std::move(parameters));
}

void Types::define(std::vector<Definition> added) {
  const auto first = static_cast<uint32_t>(definitions_.size());
  Graph holds(added.size());
  for (size_t index = 0; index < added.size(); ++index) {
    for (const uint32_t held : inline_definitions(*this, added[index])) {
      if (held >= first) holds[index].push_back(held - first);
    }
  }
  for (const Component& component : components(holds)) {
    for (uint32_t member : component) added[member].is_recursive = is_cycle(holds, component);
  }
  for (Definition& definition : added) definitions_.add(std::move(definition));
}

bool Types::is_list(TypeId type) const {
  return (*this)[type].kind == TypeKind::Data && (*this)[type].identity == list_definition.index;
}

std::vector<Variant>& Types::variants(TypeId type) {
  if (variants_[type.index]) return *variants_[type.index];
  std::vector<Variant>& variants = variants_[type.index].emplace();
  const Type& info = (*this)[type];
  if (info.kind == TypeKind::Tuple) variants.push_back({"#", info.arguments});
  if (info.kind == TypeKind::Data) {
    const Definition& source = definition(type);
    Substitution substitution;
    for (size_t index = 0; index < source.parameters.size(); ++index) {
      substitution[source.parameters[index]] = info.arguments[index];
    }
    variants = source.variants;
    for (Variant& variant : variants) {
      for (TypeId& field : variant.fields) field = substitute(field, substitution);
    }
  }
  return variants;
}

bool Types::is_enumeration(TypeId type) {
  return has_variants(type) && (*this)[type].kind != TypeKind::Function &&
         std::ranges::all_of(variants(type), [](const Variant& variant) { return variant.fields.empty(); });
}

void Types::match(TypeId generic, TypeId concrete, Substitution& substitution) const {
  const Type& pattern = (*this)[generic];
  if (!pattern.is_generic || !substitution.emplace(generic, concrete).second) return;
  for (size_t index = 0; index < pattern.arguments.size(); ++index) {
    if (has_uniform() && pattern.kind == TypeKind::Data && is_uniform(definition(generic).parameters[index])) continue;
    match(pattern.arguments[index], (*this)[concrete].arguments[index], substitution);
  }
}

TypeId Types::substitute(TypeId type, Substitution& substitution, TypeId unfixed) {
  const Type& generic = (*this)[type];
  if (!generic.is_generic && (uniform_.empty() || generic.arguments.empty())) return type;
  if (auto known = substitution.find(type); known != substitution.end()) return known->second;
  if (generic.kind == TypeKind::Parameter) return unfixed ? unfixed : type;
  TypeList arguments;
  for (const TypeId argument : generic.arguments) {
    const bool is_fixed =
        has_uniform() && generic.kind == TypeKind::Data && is_uniform(definition(type).parameters[arguments.size()]);
    arguments.push_back(is_fixed ? uniform_type_ : substitute(argument, substitution, unfixed));
  }
  return substitution[type] = intern(generic.kind, std::move(arguments), generic.identity);
}

void Types::make_uniform(std::set<TypeId> parameters, TypeId representation) {
  uniform_ = std::move(parameters);
  uniform_type_ = representation;
  for (size_t index = 0; index < types_.size(); ++index) {
    if (!variants_[index] || types_[index].kind != TypeKind::Data) continue;
    for (Variant& variant : *variants_[index]) {
      Substitution nothing;
      for (TypeId& field : variant.fields) field = substitute(field, nothing, {});
    }
  }
}

std::string Types::show(TypeId type) const {
  std::string out;
  show(type, out);
  return out;
}

void Types::show(TypeId type, std::string& out) const {
  if (out.size() > longest_shown_type) return append(out, "...");
  const Type& info = (*this)[type];
  switch (info.kind) {
    case TypeKind::Parameter: return append(out, 't', info.identity);
    case TypeKind::Int:
    case TypeKind::Float:
    case TypeKind::Sized: return append(out, format_of(type).name);
    case TypeKind::Buffer: return append(out, "Buffer");
    case TypeKind::External: return append(out, "External");
    case TypeKind::Slots: out += is_cell(type) ? "Cell" : "Slots"; break;
    case TypeKind::Hole: out += "Hole"; break;
    case TypeKind::Token: return append(out, "Token");
    case TypeKind::Tuple: out += '#'; break;
    case TypeKind::Function: out += "fn"; break;
    case TypeKind::Data:
      out += definition(type).name;
      if (info.arguments.empty()) return;
      break;
  }
  bool is_function = info.kind == TypeKind::Function;
  out += '(';
  for (size_t index = 0; index + (is_function ? 1 : 0) < info.arguments.size(); ++index) {
    if (index > 0) out += ", ";
    show(info.arguments[index], out);
  }
  out += ')';
  if (!is_function) return;
  out += " -> ";
  show(info.arguments.back(), out);
}

}  // namespace xo::core

#include "mir/layouts.hpp"

#include <algorithm>

#include "mir/heap_layout.hpp"

namespace xo::mir {
namespace {

using core::TypeId;
using core::TypeKind;

// Beyond these, copying a value and counting each reference in it costs more than a cell does.
struct InlineLimit {
  size_t slots;
  size_t references;
};
constexpr InlineLimit record_limit{8, 4};
// Tuples and generic types get more, so that wrapping a record in a Result does not allocate.
constexpr InlineLimit wrapper_limit{12, 6};

TypeId slot_of(TypeId scalar) {
  return scalar == core::int_type || scalar == core::i64_type || scalar == core::u64_type ? core::word_type : scalar;
}

// The first of a value's slots from `place` on that has the type and that the variant does not use yet, or their end.
uint32_t free_place(const core::TypeList& slots, uint32_t place, const VariantLayout& variant, TypeId type) {
  while (place < slots.size() && (slots[place] != type || std::ranges::contains(variant.places, place))) ++place;
  return place;
}

}  // namespace

Layouts::Entry& Layouts::entry(TypeId type) {
  if (type.index >= entries_.size()) entries_.resize(types_.size());
  Entry& known = entries_[type.index];
  if (!known.is_known) {
    known = compute(type);
    known.is_known = true;
  }
  return known;
}

Layouts::Entry Layouts::compute(TypeId type) {
  TypeKind kind = types_[type].kind;
  if (!types_.has_variants(type))
    return {.is_reference = kind == TypeKind::Buffer || kind == TypeKind::Slots || kind == TypeKind::External,
            .slots = {slot_of(type)}};
  if (kind == TypeKind::Function || types_.is_recursive(type)) return boxed(type);
  if (kind == TypeKind::Data && types_.definition(type).is_boxed) return boxed(type);

  Entry flat{.variants = flatten_variants(type)};
  flat.has_tag = flat.variants.size() > 1;
  if (flat.has_tag) flat.slots.push_back(core::u32_type);
  InlineLimit limit = types_[type].arguments.empty() ? record_limit : wrapper_limit;
  for (VariantLayout& variant : flat.variants) {
    for (TypeId slot : variant.slots) {
      const uint32_t place = free_place(flat.slots, flat.has_tag ? 1 : 0, variant, slot);
      if (place == flat.slots.size()) {
        flat.slots.push_back(slot);
        if (slot == digits_) limit = {limit.slots + 1, limit.references + 1};
      }
      if (flat.slots.size() > limit.slots) return boxed(type);
      variant.places.push_back(place);
    }
  }
  size_t references = std::ranges::count_if(flat.slots, [&](TypeId slot) { return is_reference(slot); });
  return references > limit.references ? boxed(type) : flat;
}

Layouts::Entry Layouts::boxed(TypeId type) {
  const std::vector<core::Variant>& variants = types_.variants(type);
  size_t bare = std::ranges::count_if(variants, [](const core::Variant& variant) { return variant.fields.empty(); });
  bool has_tag =
      types_[type].kind == TypeKind::Function || variants.size() - bare > 1 || bare > layout::most_immediates;
  return {.is_reference = true, .has_tag = has_tag, .slots = {type}};
}

std::vector<VariantLayout> Layouts::flatten_variants(TypeId type) {
  std::vector<VariantLayout> layouts;
  for (const core::Variant& variant : types_.variants(type)) {
    VariantLayout& layout = layouts.emplace_back();
    layout.field_starts.push_back(0);
    for (TypeId field : variant.fields) {
      layout.slots.append(slots(field));
      layout.field_starts.push_back(static_cast<uint32_t>(layout.slots.size()));
    }
  }
  return layouts;
}

const VariantLayout& Layouts::variant(TypeId type, uint32_t variant) {
  Entry& known = entry(type);
  if (known.variants.empty()) known.variants = flatten_variants(type);
  return known.variants[variant];
}

std::optional<uint32_t> Layouts::immediate(TypeId type, uint32_t variant) {
  const std::vector<core::Variant>& variants = types_.variants(type);
  if (!types_.has_variants(type) || has_tag(type) || !variants[variant].fields.empty()) return std::nullopt;
  return std::count_if(variants.begin(), variants.begin() + variant,
                       [](const core::Variant& other) { return other.fields.empty(); });
}

Shape Layouts::shape(TypeId type, uint32_t variant) {
  Shape shape{.has_tag = has_tag(type)};
  for (TypeId slot : this->variant(type, variant).slots) {
    if (is_reference(slot)) {
      ++shape.references;
    } else if (uint32_t bits = core::format_of(slot).bits; bits < 64) {
      shape.narrow_bits += bits;
    } else {
      ++shape.wide_numbers;
    }
  }
  return shape;
}

}  // namespace xo::mir

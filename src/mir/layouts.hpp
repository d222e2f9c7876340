// How values are represented, in terms that hold for every target: which slots a value takes, and which a cell has.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/types.hpp"

namespace xo::mir {

struct VariantLayout {
  // The slots of all its fields, in order.
  core::TypeList slots;
  // Where each field starts in `slots`, and then their end.
  std::vector<uint32_t> field_starts;
  // If the type is not boxed: which of the value's slots holds each of `slots`.
  std::vector<uint32_t> places;
};

// Cells of one shape can take each other's place.
struct Shape {
  bool has_tag = false;
  uint32_t references = 0;
  uint32_t wide_numbers = 0;
  // What the numbers of fewer than 64 bits take together.
  uint32_t narrow_bits = 0;
  auto operator<=>(const Shape&) const = default;
};

class Layouts {
 public:
  explicit Layouts(core::Types& types) : types_(types) {}

  // A number or a reference is one slot, which is a Word for every integer of 64 bits. Any other value is a U32 tag,
  // if it has several variants, and then slots that its variants share where their types agree.
  const core::TypeList& slots(core::TypeId type) { return entry(type).slots; }
  // Whether a value of the type refers to a counted cell, or stands in for one.
  bool is_reference(core::TypeId type) { return entry(type).is_reference; }
  // Whether the variant is stored, in a value's first slot or in each cell. Otherwise only one variant has fields,
  // and those without are the small numbers of `immediate`.
  bool has_tag(core::TypeId type) { return entry(type).has_tag; }
  std::optional<uint32_t> immediate(core::TypeId type, uint32_t variant);
  const VariantLayout& variant(core::TypeId type, uint32_t variant);
  Shape shape(core::TypeId type, uint32_t variant);
  bool is_digits(core::TypeId type) const { return type == digits_; }
  void note_new_closures(core::TypeId function_type) { entry(function_type).variants.clear(); }
  // For when Ints in fields have gained a slot for their digits. That does not count against what may be inline.
  void start_again(core::TypeId digits) {
    entries_.clear();
    digits_ = digits;
  }

 private:
  struct Entry {
    bool is_known = false;
    bool is_reference = false;
    bool has_tag = false;
    core::TypeList slots;
    // Those of a recursive type are left until they are needed.
    std::vector<VariantLayout> variants;
  };

  Entry& entry(core::TypeId type);
  Entry compute(core::TypeId type);
  Entry boxed(core::TypeId type);
  std::vector<VariantLayout> flatten_variants(core::TypeId type);

  core::Types& types_;
  StableVector<Entry> entries_;
  core::TypeId digits_;
};

}  // namespace xo::mir

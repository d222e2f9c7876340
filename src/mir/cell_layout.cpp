#include "mir/cell_layout.hpp"

namespace xo::mir {
namespace {

constexpr uint32_t narrow_size = 4;
constexpr uint32_t wide_size = 8;

CellLayout lay_out(Layouts& layouts, const TypeList& slots, uint32_t header, uint32_t address_size) {
  uint32_t start = align_up(header, address_size);
  CellLayout layout{.offsets = std::vector<uint32_t>(slots.size()), .references_start = start, .size = start};
  auto place = [&](uint32_t size, auto is_chosen) {
    for (size_t index = 0; index < slots.size(); ++index) {
      if (!is_chosen(slots[index])) continue;
      layout.offsets[index] = align_up(layout.size, size);
      layout.size = layout.offsets[index] + size;
    }
  };
  place(address_size, [&](TypeId slot) { return layouts.is_reference(slot); });
  layout.references_end = layout.size;
  place(narrow_size, [](TypeId slot) { return slot == core::u32_type; });
  place(wide_size, [](TypeId slot) { return slot == core::int_type || slot == core::float_type; });
  layout.size = align_up(layout.size, address_size);
  return layout;
}

}  // namespace

CellLayout lay_out_cell(Layouts& layouts, TypeId type, uint32_t variant, uint32_t address_size) {
  uint32_t header = layouts.has_tag(type) ? tag_offset + narrow_size : count_size;
  CellLayout layout = lay_out(layouts, layouts.variant(type, variant).slots, header, address_size);
  layout.size = align_up(layout.size, wide_size);
  return layout;
}

CellLayout lay_out_element(Layouts& layouts, TypeId element, uint32_t address_size) {
  return lay_out(layouts, layouts.slots(element), 0, address_size);
}

}  // namespace xo::mir

#include "wasm-backend/linear/cell_layout.hpp"

namespace xo::wasm {
namespace {

constexpr uint32_t wide_size = 8;

CellLayout lay_out(mir::Layouts& layouts, const mir::TypeList& slots, uint32_t start) {
  CellLayout layout{.offsets = std::vector<uint32_t>(slots.size()), .references_start = start, .size = start};
  auto place = [&](uint32_t size, auto is_chosen) {
    for (size_t index = 0; index < slots.size(); ++index) {
      if (!is_chosen(slots[index])) continue;
      layout.offsets[index] = align_up(layout.size, size);
      layout.size = layout.offsets[index] + size;
    }
  };
  place(word_size, [&](mir::TypeId slot) { return layouts.is_reference(slot); });
  layout.references_end = layout.size;
  place(word_size, [](mir::TypeId slot) { return slot == core::u32_type; });
  place(wide_size, [](mir::TypeId slot) { return slot == core::int_type || slot == core::float_type; });
  return layout;
}

}  // namespace

CellLayout lay_out_cell(mir::Layouts& layouts, mir::TypeId type, uint32_t variant) {
  CellLayout layout =
      lay_out(layouts, layouts.variant(type, variant).slots, layouts.has_tag(type) ? 2 * word_size : word_size);
  layout.size = align_up(layout.size, wide_size);
  return layout;
}

CellLayout lay_out_element(mir::Layouts& layouts, mir::TypeId element) {
  return lay_out(layouts, layouts.slots(element), 0);
}

}  // namespace xo::wasm

#include "mir/lower/cell_layout.hpp"

#include <algorithm>

namespace xo::mir {
namespace {

constexpr uint32_t narrow_size = 4;
constexpr uint32_t wide_size = 8;

CellLayout lay_out(Layouts& layouts, const TypeList& slots, uint32_t header, uint32_t address_size) {
  uint32_t start = align_up(header, address_size);
  CellLayout cell{.offsets = std::vector<uint32_t>(slots.size()), .references_start = start, .size = start};
  uint32_t alignment = 1;
  auto place = [&](uint32_t size, auto is_chosen) {
    for (size_t index = 0; index < slots.size(); ++index) {
      if (!is_chosen(slots[index])) continue;
      cell.offsets[index] = align_up(cell.size, size);
      cell.size = cell.offsets[index] + size;
      alignment = std::max(alignment, size);
    }
  };
  place(address_size, [&](TypeId slot) { return layouts.is_reference(slot); });
  cell.references_end = cell.size;
  for (uint32_t size : {narrow_size, 2U, 1U, wide_size})
    place(size, [&](TypeId slot) { return core::is_number(slot) && core::format_of(slot).bits == 8 * size; });
  cell.size = align_up(cell.size, alignment);
  return cell;
}

}  // namespace

CellLayout lay_out_cell(Layouts& layouts, TypeId type, uint32_t variant, uint32_t address_size) {
  uint32_t header = layouts.has_tag(type) ? layout::tag + narrow_size : layout::count + narrow_size;
  CellLayout cell = lay_out(layouts, layouts.variant(type, variant).slots, header, address_size);
  cell.size = align_up(cell.size, wide_size);
  return cell;
}

CellLayout lay_out_element(Layouts& layouts, TypeId element, uint32_t address_size) {
  return lay_out(layouts, layouts.slots(element), 0, address_size);
}

}  // namespace xo::mir

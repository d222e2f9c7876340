// Where things lie in memory, on the targets that count references. pages.xo and heap.xo in runtime/xo/internal rely on
// the same offsets, which hold for addresses of four or eight bytes.
//
//   cell     count | tag, if any | references | numbers of 32, 16 and 8 bits | 64-bit numbers
//   buffer   count | capacity | used | bytes
//   slots    count | - | length | stride and references of an element | elements, each laid out like a cell's fields
//   shape    next cell to hand out | first page with freed cells | size | start of references | end of references
//   page     shape | first freed cell | next page with freed cells | cells
#pragma once

#include <cstdint>
#include <vector>

#include "mir/ir.hpp"

namespace xo::mir {

inline constexpr uint32_t count_size = 4;
inline constexpr uint32_t tag_offset = 4;
inline constexpr uint32_t buffer_capacity_offset = 4;
inline constexpr uint32_t buffer_used_offset = 8;
inline constexpr uint32_t buffer_bytes_offset = 12;
inline constexpr uint32_t slots_length_offset = 8;
inline constexpr uint32_t slots_format_offset = 12;
inline constexpr uint32_t slots_elements_offset = 16;
inline constexpr uint32_t shape_pages_offset = 8;
inline constexpr uint32_t shape_size_offset = 16;
inline constexpr uint32_t shape_record_size = 28;
inline constexpr uint32_t heap_page_size = 4096;
inline constexpr uint32_t page_freed_offset = 8;
inline constexpr uint32_t page_next_offset = 16;

constexpr uint32_t align_up(uint32_t value, uint32_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

struct CellLayout {
  // Of each slot.
  std::vector<uint32_t> offsets;
  uint32_t references_start = 0;
  uint32_t references_end = 0;
  uint32_t size = 0;
};

CellLayout lay_out_cell(Layouts& layouts, TypeId type, uint32_t variant, uint32_t address_size);

// The size is the stride.
CellLayout lay_out_element(Layouts& layouts, TypeId element, uint32_t address_size);

// Of a whole row of static data, as if the slots of its elements were a cell's.
CellLayout lay_out_row(const CellLayout& element, uint32_t length);

// An element's layout as the heap takes it: its stride, and above that how many bytes of it are references.
constexpr uint32_t element_format(const CellLayout& element) {
  return element.size | (element.references_end << 16);
}

}  // namespace xo::mir

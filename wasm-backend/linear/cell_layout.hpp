// Where things lie in linear memory. pages.xo and heap.xo in runtime/xo/internal rely on the same facts.
//
//   cell     count | tag, if any | references | 32-bit numbers | 64-bit numbers
//   buffer   count | capacity | used | bytes
//   slots    count | length | stride | references in each element | elements, each laid out like a cell's fields
//   shape    next cell to hand out | size | start of references | end of references | first page with freed cells
//   page     shape | first freed cell | next page with freed cells | cells
#pragma once

#include <cstdint>
#include <vector>

#include "mir/ir.hpp"

namespace xo::wasm {

inline constexpr uint32_t word_size = 4;
inline constexpr uint32_t heap_page_size = 4096;
inline constexpr uint32_t page_freed_offset = 4;
inline constexpr uint32_t page_next_offset = 8;
inline constexpr uint32_t shape_pages_offset = 16;
inline constexpr uint32_t tag_offset = 4;
inline constexpr uint32_t buffer_capacity_offset = 4;
inline constexpr uint32_t buffer_used_offset = 8;
inline constexpr uint32_t buffer_bytes_offset = 12;
inline constexpr uint32_t slots_length_offset = 4;
inline constexpr uint32_t slots_elements_offset = 16;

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

CellLayout lay_out_cell(mir::Layouts& layouts, mir::TypeId type, uint32_t variant);

// The size is the stride.
CellLayout lay_out_element(mir::Layouts& layouts, mir::TypeId element);

}  // namespace xo::wasm

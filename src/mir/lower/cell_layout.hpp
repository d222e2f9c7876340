// Where the slots of a cell lie, on the targets that count references. The runtime's heap/layout.xo has the rest.
#pragma once

#include <cstdint>
#include <vector>

#include "mir/heap_layout.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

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

// An element's layout as the heap takes it: its stride, and above that how many bytes of it are references.
constexpr uint32_t element_format(const CellLayout& element) {
  return element.size | (element.references_end << 16);
}

}  // namespace xo::mir

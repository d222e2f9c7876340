// Values, and the cells that references lead to.
//
// A value is one untagged word: a number, the bits of a Float, the variant of an enumeration, or a reference, which may
// be null. Only types tell which, so each cell and each place where the collector can run has a Shape. An Int that
// grows counts as a reference. It is the number itself, unless that is large, and a real reference is always large.
//
//   record, closure   header(shape, tag)       fields...        A closure's tag is its routine.
//   slots             header(row, length)      elements...
//   buffer            header(bytes, capacity)  used  bytes...
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/id.hpp"

namespace xo::bytecode {

using Word = uint64_t;
using ShapeId = Id<struct ShapeTag>;

// Which words of a sequence are references. It is a linked list of those, so shapes share their beginnings.
struct Shape {
  uint32_t size = 0;
  // How many words there are up to the last reference, inclusive.
  uint32_t reach = 0;
  // Of the words before that reference.
  ShapeId before;
};
using Shapes = Table<ShapeId, Shape>;

// Every table starts with these. The first three are for cells whose tag is their length.
inline constexpr ShapeId bytes_shape{0}, number_row_shape{1}, reference_row_shape{2}, empty_shape{3};

// A header is odd, and so unlike the address that the collector leaves in its place.
constexpr Word header(ShapeId shape, Word tag) {
  return (tag << 32) | (Word{shape.index} << 1) | 1;
}
constexpr uint32_t tag_of(const Word* cell) {
  return static_cast<uint32_t>(cell[0] >> 32);
}
constexpr ShapeId shape_of(const Word* cell) {
  return ShapeId(static_cast<uint32_t>(cell[0]) >> 1);
}

// It is added to an address, or in an image to the number of a static cell.
inline constexpr Word reference_mark = Word{1} << 62;

// Whether any of them is outside the range from -2^61 up to 2^61.
constexpr bool is_large(auto... words) {
  return ((words + reference_mark / 2) | ...) >= reference_mark;
}

inline Word* cell_at(Word reference) {
  return std::bit_cast<Word*>(static_cast<uintptr_t>(reference - reference_mark));
}
inline Word reference_to(const Word* cell) {
  return std::bit_cast<uintptr_t>(cell) + reference_mark;
}
inline void* host_memory_at(Word address) {
  return std::bit_cast<void*>(static_cast<uintptr_t>(address));
}

// `load_word` may read this many words past a buffer, so they follow any region that holds one.
inline constexpr size_t overread = 1;

constexpr Word words_in_buffer(Word capacity) {
  return 2 + (capacity + sizeof(Word) - 1) / sizeof(Word);
}
inline char* bytes_of(Word buffer) {
  return reinterpret_cast<char*>(cell_at(buffer) + 2);
}
inline std::string_view text_of(Word string) {
  const Word* window = cell_at(string);
  return {bytes_of(window[1]) + window[2], static_cast<size_t>(window[3] - window[2])};
}

inline size_t words_in(const Word* cell, const Shapes& shapes) {
  const ShapeId shape = shape_of(cell);
  if (shape >= empty_shape) return 1 + shapes[shape].size;
  return shape == bytes_shape ? words_in_buffer(tag_of(cell)) : 1 + size_t{tag_of(cell)};
}

// Visits the places of the references in a sequence.
void for_each_place(ShapeId shape, const Shapes& shapes, const auto& visit) {
  for (const Shape* rest = &shapes[shape]; rest->reach > 0; rest = &shapes[rest->before]) visit(rest->reach - 1);
}

void for_each_reference(Word* cell, const Shapes& shapes, const auto& visit) {
  if (shape_of(cell) != reference_row_shape)
    return for_each_place(shape_of(cell), shapes, [&](size_t place) { visit(cell[1 + place]); });
  for (size_t index = 0; index < tag_of(cell); ++index) visit(cell[1 + index]);
}

}  // namespace xo::bytecode

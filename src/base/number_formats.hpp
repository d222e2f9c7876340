// The number types of the language. The checker and Core both number them in this order.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace xo {

struct NumberFormat {
  std::string_view name;
  uint32_t bits;
  bool is_signed;
  bool is_float = false;

  // Of an integer type: the number with the same low bits. A U64 above the largest Int is negative here.
  constexpr int64_t wrap(int64_t value) const {
    const uint64_t high = static_cast<uint64_t>(value) << (64 - bits);
    return is_signed ? static_cast<int64_t>(high) >> (64 - bits) : static_cast<int64_t>(high >> (64 - bits));
  }
  constexpr int64_t lowest() const { return is_signed ? INT64_MIN >> (64 - bits) : 0; }
  constexpr uint64_t highest() const { return UINT64_MAX >> (64 - bits + (is_signed ? 1 : 0)); }
};

inline constexpr auto number_formats = std::to_array<NumberFormat>({
    {"Int", 64, true},
    {"Float", 64, true, true},
    {"I8", 8, true},
    {"I16", 16, true},
    {"I32", 32, true},
    {"I64", 64, true},
    {"U8", 8, false},
    {"U16", 16, false},
    {"U32", 32, false},
    {"U64", 64, false},
    {"F32", 32, true, true},
    // What offsets, sizes and hashes are computed in. Its arithmetic wraps.
    {"Word", 64, true},
    // Where a cell is. In wasm it is lowered to a U32.
    {"Address", 64, false},
});

// The sized types are those from here on.
inline constexpr uint32_t first_sized_format = 2;
// Only the runtime can name those from here on.
inline constexpr uint32_t first_machine_format = 11;
inline constexpr auto public_number_formats = std::span(number_formats).first<first_machine_format>();

}  // namespace xo

#pragma once

#include <cstddef>
#include <cstdint>

namespace xo {

// Folds one more number into the hash of a table's key.
constexpr size_t combine_hash(size_t hash, uint64_t value) {
  uint64_t mixed = (hash ^ value) * 0x9E3779B97F4A7C15;
  return static_cast<size_t>(mixed ^ (mixed >> 32));
}

// One key from two 32-bit ids.
constexpr uint64_t pair_key(uint32_t high, uint32_t low) {
  return (uint64_t{high} << 32) | low;
}

}  // namespace xo

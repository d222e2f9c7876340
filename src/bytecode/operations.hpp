// The pure instructions, as functions.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

#include "bytecode/cells.hpp"
#include "bytecode/instructions.hpp"

namespace xo::bytecode {

// Picks the overload for one instruction.
template <Opcode Which>
struct Is {};

constexpr Word to_word(std::integral auto value) {
  return static_cast<Word>(value);
}
constexpr Word to_word(double value) {
  return std::bit_cast<Word>(value);
}

inline int64_t saturate(double value) {
  if (std::fabs(value) < 0x1p63) return static_cast<int64_t>(value);
  if (std::isnan(value)) return 0;
  return value < 0 ? INT64_MIN : INT64_MAX;
}

#define XO_UNARY(name, type, result)                  \
  inline Word compute(Is<Opcode::name>, Word input) { \
    const auto value = std::bit_cast<type>(input);    \
    return to_word(result);                           \
  }
#define XO_BINARY(name, type, result)                              \
  inline Word compute(Is<Opcode::name>, Word first, Word second) { \
    const auto left = std::bit_cast<type>(first);                  \
    const auto right = std::bit_cast<type>(second);                \
    return to_word(result);                                        \
  }
#include "bytecode/instructions.def"

}  // namespace xo::bytecode

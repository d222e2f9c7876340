#pragma once

#include <cstring>

#include "bytecode/cells.hpp"
#include "bytecode/instructions.hpp"

namespace xo::bytecode {

static_assert(std::endian::native == std::endian::little);

template <typename Number>
[[gnu::always_inline]] inline Number load(const void* address) {
  Number number;
  std::memcpy(&number, address, sizeof number);
  return number;
}

// Reads an operand, and moves past it.
[[gnu::always_inline]] inline Word read_operand(const uint8_t*& code, Operand operand, bool is_wide) {
  const uint8_t* start = code;
  code += size_of(operand, is_wide);
  switch (size_of(operand, is_wide)) {
    case 1: return *start;
    case 2: return is_signed(operand) ? static_cast<Word>(load<int16_t>(start)) : load<uint16_t>(start);
    case 4: return is_signed(operand) ? static_cast<Word>(load<int32_t>(start)) : load<uint32_t>(start);
    default: return load<Word>(start);
  }
}

}  // namespace xo::bytecode

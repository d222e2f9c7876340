#pragma once

#include <cstdint>

namespace xo {

// What an Int does when it passes 64 bits.
enum class Overflow : uint8_t { Grow, Trap, Wrap };

// The magnitude of one that grows has at most so many. xo/internal/integer/limit has the same number.
inline constexpr uint32_t most_int_bits = 1 << 22;

}  // namespace xo

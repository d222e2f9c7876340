// What the compiler knows of the runtime's integers without a bound. See xo/internal/integer/parts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/builder.hpp"

namespace xo::core {

// The fields of an `Integer`, and the variants of its `Digits`.
inline constexpr uint32_t low_field = 0, digits_field = 1;
inline constexpr uint32_t small_variant = 0, unsigned_variant = 1, big_variant = 2;

// A Switch on an Int has no key further from zero, so each is one word in any representation.
inline constexpr int64_t largest_int_key = int64_t{1} << 60;

// The function that does a primitive's work on Ints of any size, if there is one.
std::optional<Hook> general_form(Primitive primitive);

constexpr bool is_int_hook(Hook hook) {
  return hook >= Hook::AddInts && hook <= Hook::IntFromWord;
}

// An Int that no word holds. Its magnitude is whole words, least significant first, of which the last is not zero.
NodeId large_int(Builder& builder, Program& program, std::string_view magnitude, bool is_negative);

}  // namespace xo::core

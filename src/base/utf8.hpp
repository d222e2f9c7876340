#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace xo {

struct Character {
  // None for a byte that starts no valid sequence.
  std::optional<char32_t> code_point;
  uint32_t size = 1;
};

constexpr bool is_continuation_byte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

// The text is not empty.
Character first_character(std::string_view text);
std::optional<size_t> find_invalid_utf8(std::string_view text);
bool is_scalar_value(char32_t code_point);
void append_utf8(std::string& out, char32_t code_point);
// Upper-case, padded with zeros to at least `width` digits.
std::string hexadecimal(uint32_t value, size_t width);

}  // namespace xo

#include "base/utf8.hpp"

#include <utf8proc.h>

#include <array>

namespace xo {

Character first_character(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code_point);
  if (size <= 0) return {};
  return {static_cast<char32_t>(code_point), static_cast<uint32_t>(size)};
}

std::optional<size_t> find_invalid_utf8(std::string_view text) {
  // Source is nearly all ASCII, and this loop is vectorised.
  unsigned char all_bits = 0;
  for (char byte : text) all_bits |= static_cast<unsigned char>(byte);
  if (all_bits < 0x80) return std::nullopt;

  for (size_t at = 0; at < text.size();) {
    Character character = first_character(text.substr(at));
    if (!character.code_point) return at;
    at += character.size;
  }
  return std::nullopt;
}

bool is_scalar_value(char32_t code_point) {
  return utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code_point));
}

void append_utf8(std::string& out, char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  out.append(bytes.begin(), bytes.begin() + size);
}

std::string hexadecimal(uint32_t value, size_t width) {
  std::string digits;
  for (; value != 0 || digits.size() < width; value /= 16)
    digits.insert(digits.begin(), "0123456789ABCDEF"[value % 16]);
  return digits;
}

}  // namespace xo

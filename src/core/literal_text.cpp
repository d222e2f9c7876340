#include "core/literal_text.hpp"

#include <array>
#include <bit>
#include <charconv>

#include "base/text.hpp"

namespace xo::core {

std::string show_number(int64_t value, TypeId type) {
  if (!is_floating(type)) return std::to_string(value);
  std::array<char, 32> digits{};
  std::string text(digits.data(),
                   std::to_chars(digits.data(), digits.data() + digits.size(), std::bit_cast<double>(value)).ptr);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string show_bytes(std::string_view bytes) {
  constexpr std::string_view hex_digits = "0123456789abcdef";
  std::string out = "\"";
  for (char byte : bytes) {
    auto code = static_cast<uint8_t>(byte);
    if (code >= ' ' && code <= '~' && byte != '"' && byte != '\\') {
      out += byte;
    } else {
      append(out, '\\', hex_digits[code / 16], hex_digits[code % 16]);
    }
  }
  return out + '"';
}

}  // namespace xo::core

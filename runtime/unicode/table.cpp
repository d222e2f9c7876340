#include "table.hpp"

namespace xo::unicode {

std::string heading(std::string_view version) {
  return "//// Unicode " + std::string(version) + ", written by runtime/unicode/generate.cpp.\n";
}

std::string text_constant(std::string_view name, std::string_view text) {
  std::string source = "\npub const " + std::string(name) + " = \"";
  for (const char character : text) source.append(character == '\\' ? 2 : 1, character);
  return source + "\"\n";
}

std::string constant(std::string_view name, const Table& table, int digits) {
  std::string text;
  for (const int32_t number : table) {
    for (int shift = 0; shift < 6 * digits; shift += 6) text += static_cast<char>('0' + ((number >> shift) & 63));
  }
  return text_constant(name, text);
}

}  // namespace xo::unicode

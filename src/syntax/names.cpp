#include "syntax/names.hpp"

#include <algorithm>

#include "syntax/token.hpp"

namespace xo::syntax {
namespace {

char to_lower(char letter) {
  return is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
}

char to_upper(char letter) {
  return is_lower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
}

}  // namespace

bool is_snake_case(std::string_view name) {
  return std::ranges::none_of(name, is_upper);
}

bool is_upper_camel_case(std::string_view name) {
  return is_upper(name.front()) && !name.contains('_');
}

std::string to_snake_case(std::string_view name) {
  std::string out;
  for (size_t at = 0; at < name.size(); ++at) {
    if (at > 0 && is_upper(name[at]) && name[at - 1] != '_') {
      // A run of capitals is one word, up to the capital that starts the next: `HTTPServer`.
      bool starts_word = !is_upper(name[at - 1]) || (at + 1 < name.size() && is_lower(name[at + 1]));
      if (starts_word) out += '_';
    }
    out += to_lower(name[at]);
  }
  return out;
}

std::string to_upper_camel_case(std::string_view name) {
  std::string out;
  bool starts_word = true;
  for (char character : to_snake_case(name)) {
    if (character != '_') out += starts_word ? to_upper(character) : character;
    starts_word = character == '_';
  }
  return out;
}

}  // namespace xo::syntax

#include "core/component/names.hpp"

namespace xo::core {
namespace {

bool is_capital(char letter) {
  return letter >= 'A' && letter <= 'Z';
}

bool is_small_letter(char letter) {
  return letter >= 'a' && letter <= 'z';
}

bool is_numeral(char letter) {
  return letter >= '0' && letter <= '9';
}

char to_small(char letter) {
  return is_capital(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::string to_label(std::string_view name) {
  std::string label;
  char before = 0;
  for (size_t index = 0; index < name.size(); before = name[index++]) {
    const char letter = name[index];
    if (is_numeral(letter)) {
      if (label.empty()) label += 'n';
    } else if (is_capital(letter)) {
      // `HTTPError` has two words.
      const bool ends_capitals = index + 1 < name.size() && is_small_letter(name[index + 1]);
      if (!label.empty() && (!is_capital(before) || ends_capitals)) label += '-';
    } else if (is_small_letter(letter)) {
      if (!label.empty() && !is_capital(before) && !is_small_letter(before) && !is_numeral(before)) label += '-';
    } else {
      continue;
    }
    label += to_small(letter);
  }
  return label.empty() ? "unnamed" : label;
}

std::string bare_name(std::string_view name) {
  std::string bare;
  for (const char letter : name) {
    if (is_small_letter(to_small(letter)) || is_numeral(letter)) bare += to_small(letter);
  }
  return bare;
}

}  // namespace xo::core

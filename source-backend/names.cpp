#include "source-backend/names.hpp"

#include <ranges>

#include "base/text.hpp"

namespace xo::source {
namespace {

bool is_upper(char letter) {
  return letter >= 'A' && letter <= 'Z';
}
bool is_lower(char letter) {
  return letter >= 'a' && letter <= 'z';
}
bool is_alphanumeric(char letter) {
  return is_upper(letter) || is_lower(letter) || (letter >= '0' && letter <= '9');
}
char to_upper(char letter) {
  return is_lower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
}

}  // namespace

Names::Names(std::string_view reserved, char separator) : separator_(separator) {
  for (const auto word : std::views::split(reserved, ' ')) uses_.emplace(std::string_view(word), 0);
}

std::string Names::take(std::string_view wanted) {
  std::string stem(wanted);
  for (char& letter : stem) {
    if (!is_alphanumeric(letter) && letter != separator_) letter = '_';
  }
  std::string name = stem;
  for (bool is_first = !has(stem); !is_first; is_first = !has(name))
    name = concat(stem, stem.ends_with(separator_) ? "" : concat(separator_), ++uses_[stem]);
  uses_.emplace(name, 0);
  return name;
}

std::string_view module_part(std::string_view name) {
  return name.contains('.') ? name.substr(0, name.rfind('.', name.find('<'))) : "";
}

std::string_view own_part(std::string_view name) {
  const std::string_view module = module_part(name);
  return module.empty() || module == name ? name : name.substr(module.size() + 1);
}

std::string_view without_instance(std::string_view name) {
  return name.substr(0, name.find('\''));
}

std::string flattened(std::string_view name, std::string_view between) {
  constexpr size_t longest = 60;
  std::string_view module = module_part(name);
  if (module == name) module = "";
  module.remove_prefix(module.rfind('/') + 1);
  std::string text = module.empty() ? "derived" : snake_case(module);
  if (text.empty() || !is_lower(text.front())) text.insert(0, "module_");
  return concat(text, between, snake_case(own_part(name).substr(0, longest)));
}

std::string snake_case(std::string_view name) {
  std::string text;
  for (const char letter : name) {
    if ((is_upper(letter) || !is_alphanumeric(letter)) && !text.empty() && !text.ends_with('_')) text += '_';
    if (is_alphanumeric(letter)) text += is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  if (text.ends_with('_')) text.pop_back();
  return text;
}

std::string camel_case(std::string_view name) {
  std::string text;
  bool starts_word = true;
  for (const char letter : name) {
    if (is_alphanumeric(letter)) text += starts_word ? to_upper(letter) : letter;
    starts_word = !is_alphanumeric(letter);
  }
  return text;
}

std::string upper_case(std::string_view name) {
  std::string text(name);
  for (char& letter : text) letter = to_upper(letter);
  return text;
}

}  // namespace xo::source

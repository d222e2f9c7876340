#include "wasm-backend/component/gleam_names.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>

#include "base/text.hpp"
#include "syntax/token.hpp"

namespace xo::wasm {

std::string value_name(std::string_view label) {
  std::string name;
  for (const unsigned char letter : label)
    name += std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : '_';
  const bool is_keyword = std::ranges::any_of(syntax::token_table, [&](const syntax::TokenInfo& token) {
    return token.token_class == syntax::TokenClass::Keyword && token.text == name;
  });
  return is_keyword ? name + '_' : name;
}

std::string type_name(std::string_view label) {
  std::string name;
  bool starts_word = true;
  for (const unsigned char letter : label) {
    const bool is_inside = std::isalnum(letter) != 0;
    if (is_inside) name += static_cast<char>(starts_word ? std::toupper(letter) : std::tolower(letter));
    starts_word = !is_inside;
  }
  return name;
}

std::vector<std::string> choose_names(std::span<const Candidates> items, std::set<std::string> taken) {
  std::vector<std::string> names(items.size());
  auto waiting = std::ranges::to<std::vector>(std::views::iota(size_t{0}, items.size()));
  std::map<std::string, size_t> last_numbers;
  for (size_t round = 0; !waiting.empty(); ++round) {
    std::map<std::string_view, size_t> wanted;
    for (const size_t index : waiting) ++wanted[items[index][round]];
    std::erase_if(waiting, [&](size_t index) {
      const std::string& name = items[index][round];
      if (round + 1 < items[index].size()) {
        if (wanted[name] == 1 && taken.insert(name).second) names[index] = name;
        return !names[index].empty();
      }
      names[index] = name;
      while (!taken.insert(names[index]).second) names[index] = concat(name, 1 + ++last_numbers[name]);
      return true;
    });
  }
  return names;
}

}  // namespace xo::wasm

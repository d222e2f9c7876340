#include "project/atoms.hpp"

#include <cctype>
#include <ranges>

#include "base/text.hpp"
#include "project/paths.hpp"

namespace xo::project {
namespace {

constexpr std::string_view quoted_opening = "atom.create(\"";
constexpr std::string_view quoted_closing = "\")";

}  // namespace

std::string constructor_of_atom(std::string_view atom) {
  std::string name;
  for (const auto part : std::views::split(atom, '_')) {
    const std::string_view word(part);
    if (!is_module_part(word)) return concat(quoted_opening, atom, quoted_closing);
    append(name, static_cast<char>(std::toupper(word[0])), word.substr(1));
  }
  return name.empty() ? concat(quoted_opening, quoted_closing) : name;
}

std::string atom_of_constructor(std::string_view constructor) {
  if (constructor.starts_with(quoted_opening) && constructor.substr(quoted_opening.size()).ends_with(quoted_closing))
    return std::string(constructor.begin() + quoted_opening.size(), constructor.end() - quoted_closing.size());
  std::string atom;
  for (const char letter : constructor) {
    const bool is_capital = letter >= 'A' && letter <= 'Z';
    append(atom, is_capital && !atom.empty() ? "_" : "", is_capital ? static_cast<char>(letter | ' ') : letter);
  }
  return atom;
}

}  // namespace xo::project

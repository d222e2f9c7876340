#include "base/symbols.hpp"

namespace xo {

Symbol Symbols::intern(std::string_view text) {
  if (Symbol known = find(text)) return known;
  texts_.emplace_back(text);
  return symbols_.add(std::hash<std::string_view>()(text), Symbol(texts_.size() - 1));
}

Symbol Symbols::find(std::string_view text) const {
  return symbols_.find(std::hash<std::string_view>()(text), [&](Symbol known) { return (*this)[known] == text; });
}

}  // namespace xo

#include "base/symbols.hpp"

namespace xo {

Symbol Symbols::intern(std::string_view text) {
  if (Symbol known = find(text)) return known;
  Symbol symbol(texts_.size());
  symbols_.emplace(texts_.emplace_back(text), symbol);
  return symbol;
}

Symbol Symbols::find(std::string_view text) const {
  auto found = symbols_.find(text);
  return found == symbols_.end() ? Symbol() : found->second;
}

}  // namespace xo

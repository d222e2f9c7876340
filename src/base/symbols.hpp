#pragma once

#include <string>
#include <string_view>

#include "base/id.hpp"
#include "base/id_index.hpp"

namespace xo {

using Symbol = Id<struct SymbolTag>;

// Interned names: equal texts get equal symbols.
class Symbols {
 public:
  Symbol intern(std::string_view text);
  // The symbol of a text that was interned before, or none.
  Symbol find(std::string_view text) const;
  std::string_view operator[](Symbol symbol) const { return texts_[symbol.index]; }

 private:
  StableVector<std::string> texts_;
  IdIndex<Symbol> symbols_;
};

}  // namespace xo

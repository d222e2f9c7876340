// Erlang's tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"

namespace xo::erlang {

// Ends the reading of one form.
struct Fault {
  Code code;
  Location place;
  std::string message;
};

struct Token {
  // A Symbol is punctuation or a keyword, and a Dot ends a form. A Binary is a sigil that stands for one.
  enum class Kind : uint8_t { Atom, Variable, Integer, Float, String, Binary, Symbol, Dot };

  Kind kind = Kind::Dot;
  // Without quotes or escapes, in UTF-8. For an Integer, its magnitude: whole words, the least significant first.
  std::string text;
  // For a token of a macro, where that was used.
  Location place;
  // As it was written.
  std::string_view spelling;

  bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }
  bool is_atom(std::string_view name) const { return kind == Kind::Atom && text == name; }
};

using Tokens = std::vector<Token>;

std::string magnitude_of(uint64_t number);

// Each form ends in its Dot. A fault is reported, and ends the file.
std::vector<Tokens> read_forms(Context& context, FileId file);

}  // namespace xo::erlang

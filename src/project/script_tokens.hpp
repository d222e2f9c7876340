// Splits JavaScript or TypeScript into tokens, closely enough to tell code from comments and literals.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace xo::project {

struct ScriptToken {
  // A template without substitutions is a String. Template is the text before the first `${` of any other.
  enum class Kind : uint8_t { Word, String, Template, Mark, Other };
  Kind kind = Kind::Other;
  // Without the quotes of a literal. A mark is one character, or `...`, `++` or `--`.
  std::string_view text;
  Span span;
  // How many brackets are around it. A bracket is not around itself.
  uint32_t depth = 0;
  // For a bracket, the index of the other one.
  uint32_t partner = 0;

  bool is(std::string_view code) const { return text == code && (kind == Kind::Word || kind == Kind::Mark); }
};

struct ScriptFault {
  Span span;
  std::string message;
};

struct ScriptTokens {
  std::vector<ScriptToken> tokens;
  // The first literal, comment or bracket that is not closed properly.
  std::optional<ScriptFault> fault;
};

ScriptTokens tokenise_script(std::string_view code);

}  // namespace xo::project

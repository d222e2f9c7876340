#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/source.hpp"

namespace xo::syntax {

enum class TokenKind : uint8_t {
#define XO_TOKEN(name, text) name,
#include "syntax/tokens.def"
};

// Its text is the source's, at its span.
struct Token {
  TokenKind kind = TokenKind::End;
  // No token comes before it on its line.
  bool starts_line = false;
  Span span;
};

enum class TokenClass : uint8_t { Other, Punctuation, Keyword };

struct TokenInfo {
  std::string_view name;
  // The spelling of punctuation and keywords; for the others, what a message calls them.
  std::string_view text;
  TokenClass token_class;
};

inline constexpr std::array token_table{
#define XO_TOKEN(name, text) TokenInfo{#name, text, TokenClass::Other},
#define XO_PUNCTUATION(name, text) TokenInfo{#name, text, TokenClass::Punctuation},
#define XO_KEYWORD(name, text) TokenInfo{#name, text, TokenClass::Keyword},
#include "syntax/tokens.def"
};

constexpr const TokenInfo& info(TokenKind kind) {
  return token_table[std::to_underlying(kind)];
}

constexpr bool is_keyword(TokenKind kind) {
  return info(kind).token_class == TokenClass::Keyword;
}

constexpr bool is_digit(char character) {
  return character >= '0' && character <= '9';
}
constexpr bool is_lower(char character) {
  return character >= 'a' && character <= 'z';
}
constexpr bool is_upper(char character) {
  return character >= 'A' && character <= 'Z';
}

// The value of a digit in any base up to 16; 16 for any other character.
constexpr uint32_t digit_value(char character) {
  if (is_digit(character)) return character - '0';
  if (character >= 'a' && character <= 'f') return character - 'a' + 10;
  if (character >= 'A' && character <= 'F') return character - 'A' + 10;
  return 16;
}

// The base of a number, which its first two characters give.
constexpr uint32_t base_of(std::string_view number) {
  if (number.size() < 2 || number[0] != '0') return 10;
  switch (number[1]) {
    case 'x':
    case 'X': return 16;
    case 'o':
    case 'O': return 8;
    case 'b':
    case 'B': return 2;
    default: return 10;
  }
}

}  // namespace xo::syntax

#include "syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/utf8.hpp"

namespace xo::syntax {
namespace {

// For each first byte, the keywords and punctuation that start with it: longest first, and then End.
constexpr auto spelled_tokens = [] {
  std::array<std::array<TokenKind, 8>, 256> table{};
  for (size_t index = 0; index < token_table.size(); ++index) {
    const TokenInfo& token = token_table[index];
    if (token.token_class == TokenClass::Other) continue;
    auto& row = table[static_cast<unsigned char>(token.text.front())];
    *std::ranges::find(row, TokenKind::End) = static_cast<TokenKind>(index);
  }
  for (auto& row : table) {
    std::ranges::sort(row.begin(), std::ranges::find(row, TokenKind::End), std::greater(),
                      [](TokenKind kind) { return info(kind).text.size(); });
  }
  return table;
}();

constexpr auto name_parts = [] {
  std::array<bool, 256> table{};
  for (char character = '0'; character <= 'z'; ++character) {
    table[character] = is_lower(character) || is_upper(character) || is_digit(character) || character == '_';
  }
  return table;
}();

constexpr bool is_name_part(char character) {
  return name_parts[static_cast<unsigned char>(character)];
}

class Lexer {
 public:
  Lexer(const std::string& text, ast::Dialect dialect) : text_(text), dialect_(dialect) {}

  std::vector<Token> run() {
    tokens_.reserve(text_.size() / 3);
    if (dialect_ == ast::Dialect::Xo && text_.starts_with("#!")) skip_line();
    for (bool starts_line = skip_space() || tokens_.empty(); at_ < text_.size(); starts_line = skip_space()) {
      uint32_t begin = at_;
      TokenKind kind = scan_token();
      tokens_.push_back({kind, starts_line, {begin, at_}});
    }
    // An error at the end then shows the last line that has code on it.
    uint32_t end = tokens_.empty() ? 0 : tokens_.back().span.end;
    tokens_.push_back({TokenKind::End, true, {end, end}});
    return std::move(tokens_);
  }

 private:
  // A std::string ends in a zero, which stops every scan. So it is safe to look one byte past any that is not zero.
  char peek(uint32_t ahead = 0) const { return *(text_.data() + at_ + ahead); }
  std::string_view rest() const { return {text_.data() + at_, text_.size() - at_}; }

  void skip_while(auto predicate) {
    uint32_t count = 0;
    while (predicate(peek(count))) ++count;
    at_ += count;
  }

  void skip_line() {
    std::string_view line = rest().substr(0, rest().find('\n'));
    at_ += static_cast<uint32_t>(std::min(line.size(), line.find('\r')));
  }

  // Skips comments too. Tells whether it passed the end of a line.
  bool skip_space() {
    for (bool passed_line_end = false;;) {
      skip_while([](char character) { return character == ' ' || character == '\t' || character == '\f'; });
      char character = peek();
      if (character == '\n' || character == '\r') {
        passed_line_end = true;
        ++at_;
      } else if (character == '/' && peek(1) == '/') {
        skip_line();
      } else {
        return passed_line_end;
      }
    }
  }

  TokenKind scan_token() {
    char first = peek();
    if (is_digit(first) || (first == '-' && is_digit(peek(1)) && !minus_is_operator())) return scan_number();
    if (is_name_part(first)) return scan_word();
    if (first == '"') return scan_string();
    return scan_punctuation();
  }

  // `n-1` and `2-1` subtract, as does `items[i]-1` in `.xo`. Everywhere else the minus is a sign, even in `n -1`,
  // `f(n)-1` and `pair.0-1`.
  bool minus_is_operator() const {
    if (tokens_.empty() || tokens_.back().span.end != at_) return false;
    switch (TokenKind before = tokens_.back().kind) {
      case TokenKind::Name:
      case TokenKind::DiscardName:
      case TokenKind::Float: return true;
      case TokenKind::Int: return tokens_.size() < 2 || tokens_[tokens_.size() - 2].kind != TokenKind::Dot;
      case TokenKind::RightSquare: return dialect_ == ast::Dialect::Xo;
      default: return is_keyword(before);
    }
  }

  TokenKind scan_word() {
    uint32_t begin = at_;
    char first = peek();
    skip_while(is_name_part);
    if (is_upper(first)) return TokenKind::UpperName;
    if (first == '_') return TokenKind::DiscardName;
    std::string_view word(text_.data() + begin, at_ - begin);
    for (TokenKind keyword : spelled_tokens[static_cast<unsigned char>(first)]) {
      if (keyword == TokenKind::End) break;
      if (info(keyword).text == word) return keyword;
    }
    return TokenKind::Name;
  }

  void skip_digits() {
    skip_while([](char character) { return is_digit(character) || character == '_'; });
  }

  // Takes in stray underscores and digits of a larger base, so that they are reported as faults of the number.
  TokenKind scan_number() {
    // `pair.0.1` holds two indices and no float.
    bool is_index = !tokens_.empty() && tokens_.back().kind == TokenKind::Dot && tokens_.back().span.end == at_;
    if (peek() == '-') ++at_;
    if (!is_index && base_of(rest()) != 10) {
      at_ += 2;
      skip_while([](char character) { return digit_value(character) < 16 || character == '_'; });
      return TokenKind::Int;
    }
    skip_digits();
    return is_index ? TokenKind::Int : scan_fraction();
  }

  TokenKind scan_fraction() {
    bool is_range = dialect_ == ast::Dialect::Xo && rest().starts_with("..");
    if (peek() == '.' && !is_range) {
      ++at_;
      skip_digits();
    } else if (peek() != 'e' || !is_digit(peek(1))) {
      return TokenKind::Int;
    }
    if (peek() == 'e') {
      at_ += peek(1) == '-' ? 2 : 1;
      skip_digits();
    }
    return TokenKind::Float;
  }

  TokenKind scan_string() {
    for (++at_; at_ < text_.size(); at_ += peek() == '\\' ? 2 : 1) {
      if (peek() != '"') continue;
      ++at_;
      return TokenKind::String;
    }
    at_ = static_cast<uint32_t>(text_.size());
    return TokenKind::UnterminatedString;
  }

  TokenKind scan_punctuation() {
    for (TokenKind kind : spelled_tokens[static_cast<unsigned char>(peek())]) {
      if (kind == TokenKind::End) break;
      std::string_view text = info(kind).text;
      if (text.size() > 1 && (text[1] != peek(1) || !rest().starts_with(text))) continue;
      at_ += static_cast<uint32_t>(text.size());
      return kind;
    }
    at_ += first_character(rest()).size;
    return TokenKind::UnknownCharacter;
  }

  std::string_view text_;
  ast::Dialect dialect_;
  uint32_t at_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(const SourceFile& source, ast::Dialect dialect) {
  return Lexer(source.text(), dialect).run();
}

}  // namespace xo::syntax

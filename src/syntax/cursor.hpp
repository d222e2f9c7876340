// The parser's place in the tokens, and its ways of reporting an error there.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "syntax/ast.hpp"
#include "syntax/token.hpp"

namespace xo::syntax {

// Thrown after a syntax error has been reported, and caught where the parser can recover.
struct Abandoned {};

class Cursor {
 public:
  Cursor(Context& context, FileId file, ast::Dialect dialect);

  bool is_xo() const { return dialect_ == ast::Dialect::Xo; }
  size_t position() const { return position_; }
  const Token& token_at(size_t position) const { return tokens_[std::min(position, tokens_.size() - 1)]; }
  const Token& peek() const { return tokens_[position_]; }
  const Token& peek(size_t ahead) const { return token_at(position_ + ahead); }
  const Token& previous() const { return tokens_[position_ - 1]; }
  bool at(TokenKind kind) const { return peek().kind == kind; }
  bool at(TokenKind first, TokenKind second) const { return at(first) && peek(1).kind == second; }
  bool at_word(std::string_view word) const { return at(TokenKind::Name) && text(peek()) == word; }
  // No space lies between the previous token and the next.
  bool touches_previous() const { return previous().span.end == peek().span.begin; }

  // The next token is not End.
  const Token& advance() { return tokens_[position_++]; }
  bool accept(TokenKind kind) {
    if (!at(kind)) return false;
    ++position_;
    return true;
  }
  const Token& expect(TokenKind kind);
  // Takes the bracket that closes `opening`. `or_else` is what else could have come here.
  void close(const Token& opening, TokenKind closing, std::string_view or_else = {});

  std::string_view text(Span span) const { return {text_.data() + span.begin, span.end - span.begin}; }
  std::string_view text(const Token& token) const { return text(token.span); }
  Location locate(Span span) const { return {file_, span}; }
  // From the start of `first` to the end of the previous token.
  Span since(Span first) const { return {first.begin, previous().span.end}; }
  // Whether the file closes as many braces as it opens.
  bool braces_balance() const { return braces_balance_; }
  // The number of bytes before a token on its line.
  uint32_t indentation(const Token& token) const;

  // Reports a fault after which parsing goes on.
  Diagnostic& report(Code code, Span span, std::string message, std::string hint = {});
  [[noreturn]] void fail(Code code, Span span, std::string message, std::string hint = {});
  [[noreturn]] void fail(Span span, std::string message, std::string hint = {});
  // Fails at the next token, which is not `wanted`. Without a hint, it looks for a habit of another language.
  [[noreturn]] void expected(std::string_view wanted, std::string hint = {});
  // Fails at the previous token, which `wanted` should have followed.
  [[noreturn]] void expected_after(std::string_view wanted);
  [[noreturn]] void fail_reserved_word();

 private:
  bool at_lexical_fault() const { return at(TokenKind::UnterminatedString) || at(TokenKind::UnknownCharacter); }
  Diagnostic& report_unexpected(std::string_view wanted);
  Diagnostic& report_lexical_fault();
  std::string describe(const Token& token) const;
  std::string hint_at(const Token& token) const;
  bool line_starts_loop() const;

  Context& context_;
  FileId file_;
  ast::Dialect dialect_;
  std::string_view text_;
  std::vector<Token> tokens_;
  bool braces_balance_;
  size_t position_ = 0;
};

}  // namespace xo::syntax

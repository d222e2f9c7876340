#include <algorithm>
#include <span>

#include "repl/repl.hpp"
#include "syntax/lexer.hpp"

namespace xo::repl {
namespace {

using syntax::TokenKind;

constexpr std::array openers{TokenKind::LeftParen, TokenKind::LeftSquare, TokenKind::LeftBrace, TokenKind::LeftBits};
constexpr std::array closers{TokenKind::RightParen, TokenKind::RightSquare, TokenKind::RightBrace,
                             TokenKind::RightBits};

bool needs_more(TokenKind last) {
  if (syntax::is_keyword(last)) return last != TokenKind::Panic && last != TokenKind::Todo && last != TokenKind::Echo;
  return syntax::info(last).token_class == syntax::TokenClass::Punctuation && !std::ranges::contains(closers, last) &&
         last != TokenKind::Question;
}

}  // namespace

bool starts_with_pipe(std::string_view line) {
  return line.substr(std::min(line.size(), line.find_first_not_of(" \t"))).starts_with("|>");
}

void EntryText::add(std::string_view line) {
  text_ += line;
  const size_t start = std::exchange(scanned_, text_.size());
  // A path is not made of tokens.
  if (text_.starts_with(":l") || text_.starts_with(":d")) return;
  const SourceFile source("", text_.substr(start));
  const std::vector<syntax::Token> tokens = syntax::tokenize(source, ast::Dialect::Xo);
  bool is_attribute = false;
  for (const syntax::Token& token : std::span(tokens).first(tokens.size() - 1)) {
    if (token.kind == TokenKind::UnterminatedString) {
      // The source has lost any carriage returns, so the string's place is found in what is kept.
      text_ = text_.substr(0, start) + source.text();
      scanned_ = start + token.span.begin;
      return;
    }
    if (depth_ == 0) is_attribute = token.kind == TokenKind::At || (is_attribute && !syntax::is_keyword(token.kind));
    if (std::ranges::contains(openers, token.kind)) ++depth_;
    if (std::ranges::contains(closers, token.kind)) --depth_;
    is_waiting_ = is_attribute || needs_more(token.kind);
  }
  // A command is over when nothing is open, even if its name is a keyword.
  if (text_.starts_with(':') && tokens.size() <= 3 && start == 0) is_waiting_ = false;
}

}  // namespace xo::repl

#include "syntax/cursor.hpp"

#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "syntax/habits.hpp"
#include "syntax/lexer.hpp"

namespace xo::syntax {
namespace {

std::string describe_kind(TokenKind kind) {
  const TokenInfo& token = info(kind);
  return token.token_class == TokenClass::Other ? std::string(token.text) : concat('`', token.text, '`');
}

}  // namespace

Cursor::Cursor(Context& context, FileId file, ast::Dialect dialect)
    : context_(context),
      file_(file),
      dialect_(dialect),
      text_(context.sources[file].text()),
      tokens_(tokenize(context.sources[file], dialect)),
      braces_balance_(std::ranges::count(tokens_, TokenKind::LeftBrace, &Token::kind) ==
                      std::ranges::count(tokens_, TokenKind::RightBrace, &Token::kind)) {}

const Token& Cursor::expect(TokenKind kind) {
  if (!at(kind)) expected(describe_kind(kind));
  return advance();
}

void Cursor::close(const Token& opening, TokenKind closing, std::string_view or_else) {
  if (accept(closing)) return;
  Diagnostic& error = report_unexpected(concat(or_else, or_else.empty() ? "" : " or ", describe_kind(closing)));
  if (error.code == Code::SyntaxError && error.hint.empty() && error.related.empty()) {
    error.related.push_back({locate(opening.span), concat("this ", describe(opening), " is still open")});
  }
  throw Abandoned();
}

uint32_t Cursor::indentation(const Token& token) const {
  const SourceFile& source = context_.sources[file_];
  return token.span.begin - source.line_span(source.line_of(token.span.begin)).begin;
}

Diagnostic& Cursor::report(Code code, Span span, std::string message, std::string hint) {
  Diagnostic& diagnostic = context_.diagnostics.report(code, locate(span), std::move(message));
  diagnostic.hint = std::move(hint);
  return diagnostic;
}

void Cursor::fail(Code code, Span span, std::string message, std::string hint) {
  report(code, span, std::move(message), std::move(hint));
  throw Abandoned();
}

void Cursor::fail(Span span, std::string message, std::string hint) {
  if (at_lexical_fault()) expected({});
  if (line_starts_loop()) hint = hint_at(peek());
  fail(Code::SyntaxError, span, std::move(message), std::move(hint));
}

void Cursor::expected(std::string_view wanted, std::string hint) {
  Diagnostic& error = report_unexpected(wanted);
  if (!hint.empty() && !at_lexical_fault()) error.hint = std::move(hint);
  throw Abandoned();
}

void Cursor::expected_after(std::string_view wanted) {
  // In `x += 1` or `/* text */`, the habit starts at the previous token.
  std::string hint = touches_previous() ? hint_at(previous()) : "";
  fail(previous().span, concat("expected ", wanted, " after ", describe(previous()), ", found ", describe(peek())),
       hint.empty() ? hint_at(peek()) : hint);
}

void Cursor::fail_reserved_word() {
  fail(Code::ReservedWord, peek().span, concat(describe(peek()), " is a reserved word, so it cannot be a name"),
       concat("choose another name, such as `", text(peek()), "_`"));
}

Diagnostic& Cursor::report_unexpected(std::string_view wanted) {
  Diagnostic& error = at_lexical_fault()
                          ? report_lexical_fault()
                          : report(Code::SyntaxError, peek().span,
                                   concat("expected ", wanted, ", found ", describe(peek())), hint_at(peek()));
  // A string that lacks its closing quote ends at the next string's opening one, whose text is then read as code.
  constexpr size_t tokens_to_search = 8;
  for (size_t back = 1; back <= std::min(position_, tokens_to_search); ++back) {
    const Token& token = tokens_[position_ - back];
    if (token.kind == TokenKind::String && text(token).contains('\n')) {
      error.related.push_back({locate({token.span.begin, token.span.begin + 1}),
                               "this string goes on past its line; is its closing quote missing?"});
    }
    if (token.kind == TokenKind::String || token.starts_line) break;
  }
  return error;
}

Diagnostic& Cursor::report_lexical_fault() {
  const Token& token = peek();
  if (token.kind == TokenKind::UnterminatedString) {
    return report(Code::UnterminatedString, {token.span.begin, token.span.begin + 1}, "this string is never closed",
                  R"(end it with `"`; a quote inside a string is written `\"`)");
  }
  return report(Code::UnexpectedCharacter, token.span, concat("unexpected character ", describe(token)),
                hint_at(token));
}

std::string Cursor::describe(const Token& token) const {
  constexpr size_t longest_quotation = 40;
  std::string_view spelling = text(token);
  if (token.kind == TokenKind::UnknownCharacter && (spelling[0] <= ' ' || spelling[0] > '~' || spelling.size() > 1)) {
    return concat("U+", hexadecimal(first_character(spelling).code_point.value_or(0), 4));
  }
  bool is_quotable = token.kind != TokenKind::End && !spelling.starts_with('"') && spelling.size() <= longest_quotation;
  return is_quotable ? concat('`', spelling, '`') : describe_kind(token.kind);
}

std::string Cursor::hint_at(const Token& token) const {
  if (line_starts_loop()) return concat("repeat with recursion or the `gleam/list` module; ", xo_has("loops"));
  return token.kind == TokenKind::End ? "" : habit_hint(text_.substr(token.span.begin), dialect_);
}

// In `.gleam`, `for x in xs` is four names in a row, so a loop fails somewhere after its first word.
bool Cursor::line_starts_loop() const {
  if (is_xo()) return false;
  size_t first = position_;
  while (!tokens_[first].starts_line) --first;
  std::string_view word = text(tokens_[first]);
  TokenKind next = token_at(first + 1).kind;
  return (word == "for" || word == "while") && next != TokenKind::Colon;
}

}  // namespace xo::syntax

#include "query/repair.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace xo::query {
namespace {

using enum syntax::TokenKind;

struct Bracket {
  syntax::TokenKind closer;
  uint32_t offset;
};

std::optional<syntax::TokenKind> closer_of(syntax::TokenKind kind) {
  switch (kind) {
    case LeftParen: return RightParen;
    case LeftSquare: return RightSquare;
    case LeftBrace: return RightBrace;
    case LeftBits: return RightBits;
    default: return std::nullopt;
  }
}

// What would close the brackets that open before `offset` and are never closed, the innermost first.
std::string missing_closers(const std::vector<syntax::Token>& tokens, uint32_t offset) {
  std::vector<Bracket> open;
  std::string closers;
  const auto abandon_innermost = [&] {
    if (open.back().offset < offset) closers += syntax::info(open.back().closer).text;
    open.pop_back();
  };
  for (const syntax::Token& token : tokens) {
    if (const auto closer = closer_of(token.kind)) open.push_back({*closer, token.span.begin});
    if (token.kind != RightParen && token.kind != RightSquare && token.kind != RightBrace && token.kind != RightBits)
      continue;
    while (!open.empty() && open.back().closer != token.kind) abandon_innermost();
    if (!open.empty()) open.pop_back();
  }
  while (!open.empty()) abandon_innermost();
  return closers;
}

size_t count_syntax_errors(const std::string& text, ast::Dialect dialect) {
  Context context;
  syntax::parse(context, context.sources.add("", text), {dialect});
  return context.diagnostics.error_count();
}

}  // namespace

std::string repair(const SourceFile& source, ast::Dialect dialect, Span word) {
  const std::vector<syntax::Token> tokens = syntax::tokenize(source, dialect);
  // The line's code may be followed by a comment.
  const uint32_t line_end = source.line_span(source.line_of(word.end)).end;
  uint32_t code_end = word.end;
  for (const syntax::Token& token : tokens) {
    if (token.span.begin < line_end) code_end = std::max(code_end, token.span.end);
  }
  const std::string_view text = source.text();
  const std::string closers = missing_closers(tokens, word.begin);

  // A trait is always applied to a type.
  std::array names{"name_at_cursor", "NameAtCursor", "NameAtCursor(a)"};
  if (word.begin < word.end && syntax::is_upper(text[word.begin])) std::swap(names[0], names[1]);
  std::string best;
  size_t fewest_errors = std::numeric_limits<size_t>::max();
  // A pattern may lack the rest of its clause or `let`, and a subject or a signature its braces.
  for (const char* ending : {"", " -> todo", " {}", " = todo"}) {
    for (const char* name : names) {
      std::string candidate = concat(text.substr(0, word.begin), name, source.slice({word.end, code_end}), ending,
                                     closers, text.substr(code_end));
      const size_t errors = count_syntax_errors(candidate, dialect);
      if (errors == 0) return candidate;
      if (errors >= fewest_errors) continue;
      fewest_errors = errors;
      best = std::move(candidate);
    }
  }
  return best;
}

}  // namespace xo::query

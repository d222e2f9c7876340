#include "base/text.hpp"
#include "base/utf8.hpp"
#include "syntax/lexer.hpp"
#include "syntax/literals.hpp"
#include "syntax/print.hpp"

namespace xo::syntax {

std::string print_tokens(Context& context, FileId file, ast::Dialect dialect) {
  const SourceFile& source = context.sources[file];
  std::string out;
  // Kept up to date as the tokens go by: counting each column from the start of its line would be quadratic.
  Position position;
  uint32_t counted = 0;
  for (const Token& token : tokenize(source, dialect)) {
    for (char byte : source.slice({counted, token.span.begin})) {
      if (byte == '\n') {
        position = {position.line + 1, 1};
      } else if (!is_continuation_byte(byte)) {
        ++position.column;
      }
    }
    counted = token.span.begin;
    append(out, position.line, ':', position.column, ' ', info(token.kind).name);
    std::string_view text = source.slice(token.span);
    bool fits_line = token.kind != TokenKind::UnknownCharacter && !text.contains('\n');
    if (!text.empty()) append(out, ' ', fits_line ? std::string(text) : quote(text));
    out += '\n';
  }
  return out;
}

}  // namespace xo::syntax

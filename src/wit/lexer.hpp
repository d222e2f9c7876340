// The tokens of WIT.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/diagnostics.hpp"

namespace xo::wit {

// Reading stops at the first fault, which is thrown as this.
struct Fault {
  Diagnostic diagnostic;
};

[[noreturn]] inline void fail(Code code, Location location, std::string message, std::string hint = {}) {
  throw Fault{{.code = code, .location = location, .message = std::move(message), .hint = std::move(hint)}};
}

// A `Number` is whatever starts with a digit, such as a version.
enum class TokenKind : uint8_t { Name, Keyword, Number, Mark, End };

struct Token {
  TokenKind kind = TokenKind::End;
  // Without the `%` of a name.
  std::string_view text;
  Location location;
  // The doc comments before it.
  std::string docs;
};

class Lexer {
 public:
  Lexer(FileId file, std::string_view text);
  Token next();

 private:
  Location from(size_t start) const { return {file_, {static_cast<uint32_t>(start), static_cast<uint32_t>(at_)}}; }
  bool take(std::string_view text);
  void take_all(std::string_view characters);
  std::string skip_comments();
  void skip_block_comment();

  FileId file_;
  std::string_view text_;
  size_t at_ = 0;
};

bool is_keyword(std::string_view word);
// Whether WIT refuses it even in a comment.
bool is_forbidden(char32_t code_point);

}  // namespace xo::wit

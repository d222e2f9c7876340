#include "wit/lexer.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "wit/model.hpp"

namespace xo::wit {
namespace {

constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
constexpr std::string_view version_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+.";

void add_doc_line(std::string& docs, std::string_view line) {
  if (line.starts_with(' ')) line.remove_prefix(1);
  line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  if (docs.empty() && line.empty()) return;
  for (const char character : line) docs += character == '\r' ? ' ' : character;
  docs += '\n';
}

// Its lines may start with a column of stars.
void add_doc_block(std::string& docs, std::string_view block) {
  for (const auto piece : std::views::split(block, '\n')) {
    std::string_view line(piece);
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
    if (line.starts_with('*')) line.remove_prefix(1);
    add_doc_line(docs, line);
  }
}

}  // namespace

bool is_keyword(std::string_view word) {
  static constexpr std::array<std::string_view, 14> others{"as",     "async",  "constructor", "export",    "from",
                                                           "func",   "import", "include",     "interface", "package",
                                                           "static", "use",    "with",        "world"};
  return std::ranges::contains(others, word) ||
         std::ranges::any_of(std::views::iota(0, static_cast<int>(Kind::Alias) + 1),
                             [&](int kind) { return keyword_of(static_cast<Kind>(kind)) == word; });
}

bool is_forbidden(char32_t code_point) {
  const auto within = [&](char32_t first, char32_t last) { return code_point >= first && code_point <= last; };
  static constexpr std::array<char32_t, 10> deprecated{0x149,  0x673,  0xF77,  0xF79,  0x17A3,
                                                       0x17A4, 0x17B4, 0x17B5, 0x2329, 0x232A};
  if (code_point < ' ') return code_point != '\t' && code_point != '\n' && code_point != '\r';
  const bool changes_direction = within(0x202A, 0x202E) || within(0x2066, 0x2069);
  return within(0x7F, 0x9F) || changes_direction || std::ranges::contains(deprecated, code_point);
}

Lexer::Lexer(FileId file, std::string_view text) : file_(file), text_(text) {
  while (at_ < text.size()) {
    const size_t start = at_;
    const Character character = first_character(text.substr(at_));
    at_ += character.size;
    if (!character.code_point) fail(Code::InvalidUtf8, from(start), "this file is not valid UTF-8");
    if (is_forbidden(*character.code_point)) {
      fail(Code::UnexpectedCharacter, from(start),
           concat("WIT does not allow the character U+", hexadecimal(*character.code_point, 4)));
    }
  }
  at_ = 0;
}

bool Lexer::take(std::string_view text) {
  if (!text_.substr(at_).starts_with(text)) return false;
  at_ += text.size();
  return true;
}

void Lexer::take_all(std::string_view characters) {
  at_ = std::min(text_.size(), text_.find_first_not_of(characters, at_));
}

void Lexer::skip_block_comment() {
  const Location opening = from(at_ - 2);
  for (size_t depth = 1; depth > 0;) {
    if (at_ == text_.size()) fail(Code::SyntaxError, opening, "this comment is not closed");
    if (take("/*")) {
      ++depth;
    } else if (take("*/")) {
      --depth;
    } else {
      ++at_;
    }
  }
}

std::string Lexer::skip_comments() {
  std::string docs;
  while (true) {
    take_all(" \t\r\n");
    const size_t start = at_;
    if (take("//")) {
      at_ = std::min(text_.size(), text_.find('\n', at_));
      const std::string_view comment = text_.substr(start, at_ - start);
      if (comment.starts_with("///") && !comment.starts_with("////")) add_doc_line(docs, comment.substr(3));
    } else if (take("/*")) {
      skip_block_comment();
      const std::string_view inside = text_.substr(start + 2, at_ - start - 4);
      if (inside.starts_with('*')) add_doc_block(docs, inside);
    } else {
      docs.erase(docs.find_last_not_of('\n') + 1);
      return docs;
    }
  }
}

Token Lexer::next() {
  std::string docs = skip_comments();
  const size_t start = at_;
  const auto token = [&](TokenKind kind, size_t skipped = 0) {
    return Token{kind, text_.substr(start + skipped, at_ - start - skipped), from(start), std::move(docs)};
  };
  if (at_ == text_.size()) return token(TokenKind::End);
  const char first = text_[at_];
  if (first >= '0' && first <= '9') {
    take_all(version_characters);
    // That of `use a:b/c@1.0.0.{d}`.
    if (text_[at_ - 1] == '.') --at_;
    return token(TokenKind::Number);
  }
  if (take("->")) return token(TokenKind::Mark);
  if (std::string_view("=,:;(){}<>*/.@").contains(first)) {
    ++at_;
    return token(TokenKind::Mark);
  }
  const bool is_escaped = take("%");
  take_all(name_characters);
  if (at_ == start) {
    at_ += first_character(text_.substr(at_)).size;
    fail(Code::UnexpectedCharacter, from(start), "this character has no meaning in WIT");
  }
  Token word = token(TokenKind::Name, is_escaped ? 1 : 0);
  if (!is_escaped && word.text == "_") {
    word.kind = TokenKind::Mark;
  } else if (!is_label(word.text)) {
    fail(Code::NameCase, word.location, concat('`', word.text, "` is not a name in WIT"),
         "A name is words joined by hyphens, each in one case, such as `parse-XML`.");
  } else if (!is_escaped && is_keyword(word.text)) {
    word.kind = TokenKind::Keyword;
  }
  return word;
}

}  // namespace xo::wit

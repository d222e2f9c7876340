#include "format/trivia.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "syntax/lexer.hpp"

namespace xo::format {

Trivia::Trivia(const SourceFile& source, ast::Dialect dialect)
    : source_(source), tokens_(syntax::tokenize(source, dialect)) {
  const auto size = static_cast<uint32_t>(source.text().size());
  uint32_t end = source.text().starts_with("#!") ? source.line_span(1).end : 0;
  for (const syntax::Token& token : std::span(tokens_).first(tokens_.size() - 1)) {
    scan_gap({end, token.span.begin}, dialect);
    end = token.span.end;
  }
  scan_gap({end, size}, dialect);
}

// Gleam's formatter moves a `///` that documents nothing to the next declaration. In `.xo`, where it may document a
// variable or a nested function, it stays where it is, as any other comment does.
void Trivia::scan_gap(Span gap, ast::Dialect dialect) {
  const std::string_view text = source_.text();
  std::optional<uint32_t> line_start;
  for (uint32_t at = gap.begin; at < gap.end; ++at) {
    if (text[at] == '\n') {
      line_ends_.push_back(at);
      if (line_start) blank_lines_.push_back(*line_start);
      line_start = at + 1;
    } else if (text[at] == '/') {
      const Comment comment{at, text.substr(at, text.find_first_of("\r\n", at) - at)};
      const bool is_documentation = dialect == ast::Dialect::Gleam && comment.text.starts_with("///");
      Comments& inner = is_documentation ? documentation_ : comments_;
      (comment.text.starts_with("////") ? module_documentation_ : inner).push_back(comment);
      at += static_cast<uint32_t>(comment.text.size()) - 1;
      line_start.reset();
    }
  }
}

Comments Trivia::take_comments(uint32_t offset) {
  Comments taken;
  for (; has_comment_before(offset); ++comments_taken_) {
    const bool is_apart = take_blank_lines(comments_[comments_taken_].offset);
    if (!taken.empty()) taken.back().has_blank_line_after = is_apart;
    taken.push_back(comments_[comments_taken_]);
  }
  if (take_blank_lines(offset) && !taken.empty()) taken.back().has_blank_line_after = true;
  return taken;
}

Comments Trivia::take_documentation(uint32_t offset) {
  Comments taken;
  while (documentation_taken_ < documentation_.size() && documentation_[documentation_taken_].offset < offset)
    taken.push_back(documentation_[documentation_taken_++]);
  take_blank_lines(offset);
  return taken;
}

bool Trivia::take_blank_lines(uint32_t offset) {
  const size_t before = blank_lines_taken_;
  while (blank_lines_taken_ < blank_lines_.size() && blank_lines_[blank_lines_taken_] <= offset) ++blank_lines_taken_;
  return blank_lines_taken_ > before;
}

std::vector<std::string_view> Trivia::comment_texts() const {
  std::vector<std::string_view> texts;
  for (const Comments* kind : {&comments_, &documentation_, &module_documentation_}) {
    for (const Comment& comment : *kind) texts.push_back(comment.text);
  }
  std::ranges::sort(texts);
  return texts;
}

bool Trivia::has_comment_in(Span span) const {
  const auto rest = std::span(comments_).subspan(comments_taken_);
  const auto found = std::ranges::lower_bound(rest, span.begin, {}, &Comment::offset);
  return found != rest.end() && found->offset < span.end;
}

uint32_t Trivia::next_blank_line() const {
  return blank_lines_taken_ < blank_lines_.size() ? blank_lines_[blank_lines_taken_]
                                                  : std::numeric_limits<uint32_t>::max();
}

// As in Gleam's formatter, one at the very start does not count.
bool Trivia::has_line_break_in(Span span) const {
  const auto found = std::ranges::upper_bound(line_ends_, span.begin);
  return found != line_ends_.end() && *found < span.end;
}

std::span<const syntax::Token> Trivia::tokens_from(uint32_t offset) const {
  const auto begin_of = [](const syntax::Token& token) { return token.span.begin; };
  return {std::ranges::lower_bound(tokens_.begin(), tokens_.end() - 1, offset, {}, begin_of), tokens_.end()};
}

uint32_t Trivia::end_of_brackets(uint32_t offset) const {
  using enum syntax::TokenKind;
  size_t depth = 0;
  for (const syntax::Token& token : tokens_from(offset)) {
    if (token.kind == LeftParen || token.kind == LeftBrace) ++depth;
    if ((token.kind == RightParen || token.kind == RightBrace) && --depth == 0) return token.span.end;
  }
  return offset;
}

}  // namespace xo::format

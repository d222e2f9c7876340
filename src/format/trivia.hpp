// What the syntax tree leaves out: comments, blank lines, and the places of brackets and commas. The printer takes the
// comments and blank lines in the order of the source, as it passes them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "syntax/ast.hpp"
#include "syntax/token.hpp"

namespace xo::format {

struct Comment {
  uint32_t offset = 0;
  // With its slashes.
  std::string_view text;
  // Only among those that were taken together.
  bool has_blank_line_after = false;
};
using Comments = std::vector<Comment>;

class Trivia {
 public:
  Trivia(const SourceFile& source, ast::Dialect dialect);

  // Each takes the blank lines up to the offset too.
  Comments take_comments(uint32_t offset);
  Comments take_documentation(uint32_t offset);
  // Says whether there were any.
  bool take_blank_lines(uint32_t offset);
  // The `////` comments, wherever they are.
  std::span<const Comment> module_documentation() const { return module_documentation_; }
  // Those of all three kinds, sorted.
  std::vector<std::string_view> comment_texts() const;

  // These see only what has not been taken.
  bool has_comment_in(Span span) const;
  bool has_comment_before(uint32_t offset) const { return has_comment_in({0, offset}); }
  // The largest offset if there is none.
  uint32_t next_blank_line() const;

  bool has_line_break_in(Span span) const;
  // The tokens from the first that starts at the offset or after it.
  std::span<const syntax::Token> tokens_from(uint32_t offset) const;
  const syntax::Token& token_before(uint32_t offset) const { return *(tokens_from(offset).data() - 1); }
  // The end of the bracket that closes the first one at the offset or after it.
  uint32_t end_of_brackets(uint32_t offset) const;

 private:
  void scan_gap(Span gap, ast::Dialect dialect);

  const SourceFile& source_;
  std::vector<syntax::Token> tokens_;
  Comments comments_;
  Comments documentation_;
  Comments module_documentation_;
  std::vector<uint32_t> blank_lines_;
  size_t comments_taken_ = 0;
  size_t documentation_taken_ = 0;
  size_t blank_lines_taken_ = 0;
  std::vector<uint32_t> line_ends_;
};

}  // namespace xo::format

// A comment goes on a line of its own, above whatever follows it.
#include "format/printer.hpp"

namespace xo::format {

Doc Printer::comment_lines(std::span<const Comment> comments) {
  Doc doc = nothing_;
  for (const Comment& comment : comments) {
    doc += docs_.comment(comment.text);
    if (&comment != &comments.back()) doc += comment.has_blank_line_after ? blank_line_ : line_;
  }
  return doc;
}

Doc Printer::comments_above(const Comments& comments) {
  if (comments.empty()) return nothing_;
  return (comment_lines(comments) + (comments.back().has_blank_line_after ? blank_line_ : line_)).forced();
}

Doc Printer::commented(const Comments& comments, Doc doc) {
  return comments.empty() ? doc : comments_above(comments) + doc.grouped();
}

Doc Printer::commented(uint32_t offset, const std::function<Doc()>& print) {
  const Comments comments = trivia_.take_comments(offset);
  return commented(comments, print());
}

// Those that only a closing bracket follows.
std::optional<Doc> Printer::last_comments(uint32_t end) {
  const Comments comments = trivia_.take_comments(end);
  return comments.empty() ? std::nullopt : std::optional(comment_lines(comments));
}

Doc Printer::documentation(uint32_t offset) {
  return comments_above(trivia_.take_documentation(offset));
}

// Documentation that an ordinary comment cuts off from its declaration stays above that comment, and apart.
Doc Printer::comments_of_declaration(uint32_t offset) {
  Doc doc = nothing_;
  Comments comments = trivia_.take_comments(offset);
  for (Comment& comment : comments) {
    const Comments detached = trivia_.take_documentation(comment.offset);
    comment.has_blank_line_after |= !detached.empty() && &comment == &comments.back();
    doc += comments_above(detached) + comments_above({comment});
  }
  return doc;
}

}  // namespace xo::format

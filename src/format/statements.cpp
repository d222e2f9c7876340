// Blocks, bindings, lambdas and `case`.
#include "base/text.hpp"
#include "format/printer.hpp"

namespace xo::format {

// A blank line between two is kept.
Doc Printer::statements(std::span<const ast::ExprId> statements) {
  Doc doc = nothing_;
  for (const ast::ExprId& id : statements) {
    if (&id != &statements.front()) {
      const bool is_apart = trivia_.take_blank_lines(span((&id)[-1]).end + 1);
      doc += is_apart ? blank_line_ : line_;
    }
    doc += expression(id).grouped();
  }
  if (is<ast::Use>(statements.back())) doc += line_ + "todo";
  const bool is_binding = is<ast::Let, ast::Use, ast::Assert, ast::LocalFunction>(statements.front());
  return statements.size() == 1 && !is_binding ? doc : doc.forced();
}

// Where a value is wanted, an empty block means `todo`.
Doc Printer::statements_of(ast::ExprId block) {
  const std::vector<ast::ExprId>& inside = as<ast::Block>(block)->statements;
  return inside.empty() ? commented(span(block).begin, [&] { return text("todo"); }) : statements(inside);
}

Doc Printer::braced(Doc inside) {
  return (docs_.choice("{", "{ ") + inside).indented() + space_ + "}";
}

// The caller groups it.
Doc Printer::block(ast::ExprId id) {
  const Doc inside = "{" + (space_ + statements_of(id)).indented();
  const std::optional<Doc> comments = last_comments(span(id).end);
  return comments ? (inside + (line_ + *comments).indented() + line_ + "}").forced() : inside + space_ + "}";
}

Doc Printer::lambda(const ast::Lambda& lambda, Span whole) {
  const Docs parameters = each(lambda.parameters, [&](const ast::Parameter& one) { return parameter(one); });
  Doc head = "fn" + parenthesised(parameters, trivia_.end_of_brackets(whole.begin)).grouped().rigid();
  if (lambda.result) head += " -> " + annotation(lambda.result);
  Doc body = statements_of(lambda.body);
  if (const auto comments = last_comments(whole.end)) body = (body + line_ + *comments).forced();
  return (head + " " + braced(body)).grouped();
}

// What opens with a bracket stays on the line. Anything else that does not fit goes on the next.
Doc Printer::after_arrow(ast::ExprId id) {
  Doc doc;
  if (is<ast::Lambda, ast::Capture, ast::List, ast::Tuple, ast::BitArray>(id)) {
    const Comments comments = trivia_.take_comments(span(id).begin);
    doc = comments.empty() ? " " + expression(id) : (line_ + comments_above(comments) + expression(id)).indented();
  } else if (is<ast::Case>(id)) {
    doc = (line_ + expression(id)).indented();
  } else if (is<ast::Block>(id)) {
    doc = " " + block(id).forced().grouped();
  } else {
    doc = (space_ + expression(id).grouped()).indented();
  }
  return doc.rigid().grouped();
}

Doc Printer::assigned(ast::ExprId id) {
  return is<ast::Case, ast::If, ast::Handle, ast::Loop>(id) ? (" " + expression(id)).grouped() : after_arrow(id);
}

Doc Printer::let(const ast::Let& let) {
  constexpr std::array keywords{"let ", "let assert ", "let mut "};
  trivia_.take_blank_lines(span(let.pattern).end);
  const Doc target = annotated(pattern(let.pattern), let.annotation).grouped();
  const Doc doc = keywords[std::to_underlying(let.kind)] + target + " =" + assigned(let.value);
  return with_message(doc, let.message, false);
}

Doc Printer::use(const ast::Use& use) {
  const Docs bound = each(use.parameters, [&](const ast::Parameter& one) {
    return annotated(pattern(one.pattern), one.annotation).grouped();
  });
  const Doc called = expression(use.call);
  const Doc right = (is<ast::Call>(use.call) ? " " + called : (space_ + called).indented()).grouped();
  if (bound.empty()) return "use <-" + right;
  return ((("use" + space_ + docs_.join(bound, comma_)).indented() + space_).grouped() + "<-" + right).grouped();
}

// `keyword subject {`, on one line or on three.
Doc Printer::opening(std::string_view keyword, Doc subject) {
  return ((keyword + space_ + subject).indented() + space_ + "{").rigid().grouped();
}

Doc Printer::match(const ast::Case& node, uint32_t end) {
  const Doc head = opening(
      "case", docs_.join(each(node.subjects, [&](ast::ExprId id) { return expression(id).grouped(); }), comma_));
  Doc inside = line_;
  for (const ast::Clause& one : node.clauses) {
    const Doc before = trivia_.take_blank_lines(one.span.begin) ? blank_line_ : line_;
    inside += (&one == &node.clauses.front() ? clause(one) : before + clause(one)).grouped();
  }
  if (const auto comments = last_comments(end)) inside += line_ + *comments;
  return (head + inside.indented() + line_ + "}").forced();
}

Doc Printer::clause(const ast::Clause& clause) {
  const std::optional<Doc> comments = last_comments(clause.span.begin);
  Doc head = clause_patterns(clause);
  if (clause.guard) head += space_.indented() + "if " + guard(clause.guard).grouped().indented();
  const bool may_break = clause.guard || clause.alternatives.front().size() > 1;
  head += may_break ? space_ : text(" ");
  head = release_ < Release::V16 ? head.grouped() + "->" : (head + "->").grouped();
  const Doc doc = (head + after_arrow(clause.body)).grouped();
  return comments ? *comments + line_ + doc : doc;
}

}  // namespace xo::format

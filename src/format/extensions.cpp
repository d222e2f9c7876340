// The statements and expressions that only `.xo` has.
#include "base/bug.hpp"
#include "base/overloaded.hpp"
#include "format/printer.hpp"
#include "syntax/operators.hpp"

namespace xo::format {

Doc Printer::extension(ast::ExprId id) {
  const Span whole = span(id);
  return std::visit(
      Overloaded{
          [&](const ast::Assign& node) {
            const Doc target = expression(node.target).grouped();
            return target + " " + (node.op ? syntax::spelling(*node.op) : "") + "=" + assigned(node.value);
          },
          [&](const ast::If& node) { return as_written(conditional(node), whole); },
          [&](const ast::Loop& node) {
            const Doc head = node.condition ? opening("while", expression(node.condition).grouped()) : text("loop {");
            return as_written(head + controlled(node.body), whole);
          },
          [&](const ast::For& node) { return as_written(loop(node), whole); },
          [&](const ast::Break&) { return text("break"); },
          [&](const ast::Continue&) { return text("continue"); },
          [&](const ast::Return& node) {
            return node.value ? after_keyword("return ", node.value, {}) : text("return");
          },
          [&](const ast::Index& node) {
            const Doc subject = expression(node.subject);
            return subject + ("[" + (seam_ + expression(node.index).grouped()).indented() + seam_ + "]").grouped();
          },
          [&](const ast::Try& node) { return expression(node.subject) + "?"; },
          [&](const ast::LocalFunction& node) { return local_function(node); },
          [&](const ast::Handle& node) { return handle(node); },
          [&](const auto&) -> Doc { bug("the formatter has no layout for an expression"); },
      },
      module_.exprs[id].node);
}

// The rest of a block after its `{`. Its value is not wanted, so it may be empty.
Doc Printer::controlled(ast::ExprId block) {
  const std::vector<ast::ExprId>& inside = as<ast::Block>(block)->statements;
  const Doc doc = inside.empty() ? nothing_ : (space_ + statements(inside)).indented();
  if (const auto comments = last_comments(span(block).end))
    return (doc + (line_ + *comments).indented() + line_ + "}").forced();
  return inside.empty() ? text("}") : doc + space_ + "}";
}

// It stays on one line only if it was written so, and fits.
Doc Printer::as_written(Doc doc, Span whole) {
  return (trivia_.has_line_break_in(whole) ? doc.forced() : doc).grouped();
}

Doc Printer::conditional(const ast::If& node) {
  Doc doc = nothing_;
  for (const ast::IfBranch& branch : node.branches) {
    doc += opening(&branch == &node.branches.front() ? "if" : " else if", expression(branch.condition).grouped());
    doc += controlled(branch.body);
  }
  return node.otherwise ? doc + " else {" + controlled(node.otherwise) : doc;
}

Doc Printer::loop(const ast::For& loop) {
  const Doc head = "for " + pattern(loop.pattern).grouped();
  Doc subject = expression(loop.subject).grouped();
  if (loop.last) subject += ".." + expression(loop.last).grouped();
  // A list may open on this line, as it may after `=`.
  const bool hugs = !loop.last && can_hug(loop.subject, 1);
  return head + (hugs ? " in " + subject + " {" : opening(" in", subject)) + controlled(loop.body);
}

Doc Printer::local_function(const ast::LocalFunction& function) {
  const ast::Lambda& written = *as<ast::Lambda>(function.lambda);
  const Doc head =
      signature("fn " + text(span(function.name)), written.parameters, written.result, span(written.body).begin);
  return with_body(head, written.body).forced();
}

Doc Printer::handle(const ast::Handle& handle) {
  Doc doc = "handle " + block(handle.body).grouped();
  for (const ast::Handler& handler : handle.handlers) {
    const Docs functions = each(handler.functions, [&](ast::ExprId id) { return expression(id).grouped(); });
    const Doc inside = functions.empty() ? nothing_ : line_ + docs_.join(functions, blank_line_);
    doc += closed_by_brace(" with " + qualified(handler.module, handler.effect) + " {", inside,
                           trivia_.end_of_brackets(handler.span.end));
  }
  return doc.forced();
}

}  // namespace xo::format

// The expressions that start with a keyword: `case`, `panic`, `todo`, `echo`, and the control flow of `.xo`.
#include <utility>

#include "base/text.hpp"
#include "syntax/grammar.hpp"
#include "syntax/habits.hpp"
#include "syntax/restrictions.hpp"

namespace xo::syntax {

using enum TokenKind;

ast::ExprId Parser::parse_case() {
  Span start = advance().span;
  ast::Case node;
  do {
    node.subjects.push_back(parse_expression_after());
  } while (accept(Comma));
  if (at(RightBrace)) {
    fail(since(start), "this `case` has no clauses", "put them in braces after the subject: `{ pattern -> value }`");
  }
  const Token& opening = expect(LeftBrace);
  while (at_pattern()) node.clauses.push_back(parse_clause());
  if (at(Comma) || at(Bar)) expected("a pattern or `}`", "remove it: nothing is needed between clauses");
  if (at(Else)) expected("a pattern or `}`", "the pattern `_` matches anything");
  if (at(LeftParen)) expected("a pattern or `}`", "write `a, b` for several subjects, and `#(a, b)` for a tuple");
  if (is_keyword(peek().kind) && peek(1).kind == RightArrow) fail_reserved_word();
  if (at(Let) || at(Use) || at(Assert))
    expected("a pattern or `}`", "a clause with statements needs braces around them");
  close(opening, RightBrace, "a pattern");
  return add_expr(start, std::move(node));
}

ast::Clause Parser::parse_clause() {
  ast::Clause clause{.span = peek().span};
  clause.alternatives.push_back(parse_clause_patterns());
  while (accept(Bar)) {
    if (!at_pattern()) expected_after("a pattern");
    clause.alternatives.push_back(parse_clause_patterns());
  }
  if (at(If)) clause.guard = parse_guard();
  if (at_word("when")) expected("`->`", "a guard starts with `if`");
  if (at(Or)) expected("`->`", "alternative patterns are joined by `|`");
  if (!clause.guard && !at(RightArrow) && (at(LeftParen) || at(Pipe) || peek().starts_line)) {
    expected("`->`", "a clause with several statements needs braces around them");
  }
  expect(RightArrow);
  require_expression();
  clause.body = parse_assignment_or_expression();
  clause.span = since(clause.span);
  return clause;
}

std::vector<ast::PatternId> Parser::parse_clause_patterns() {
  std::vector<ast::PatternId> patterns;
  do {
    patterns.push_back(parse_pattern());
  } while (accept(Comma) && !at(RightArrow) && !at(Bar) && !at(If));
  return patterns;
}

ast::ExprId Parser::parse_guard() {
  Span keyword = advance().span;
  if (at(RightArrow)) {
    report(Code::DeprecatedSyntax, keyword, "a guard without a condition is deprecated", "remove the `if`");
    return {};
  }
  ast::ExprId guard = parse_expression();
  restrict_guard(context_, module_, guard);
  return guard;
}

ast::ExprId Parser::parse_stop() {
  const Token& keyword = advance();
  ast::ExprId message = parse_message();
  return keyword.kind == Panic ? add_expr(keyword.span, ast::Panic{message})
                               : add_expr(keyword.span, ast::Todo{message});
}

ast::ExprId Parser::parse_echo() {
  bool is_step = position() > 0 && previous().kind == Pipe;
  Span start = advance().span;
  ast::ExprId value = !is_step && at_expression() ? parse_expression() : ast::ExprId();
  return add_expr(start, ast::Echo{value, parse_message()});
}

// A lower-case name at the start of an expression, which is where the words of `.xo` are keywords.
ast::ExprId Parser::parse_xo_word() {
  Span start = peek().span;
  std::string_view word = text(start);
  if (word == "for") return parse_for();
  if (word == "return") return parse_return();
  if (word == "break") return add_expr(advance().span, ast::Break());
  if (word == "continue") return add_expr(advance().span, ast::Continue());
  if (word == "handle" && at(Name, LeftBrace)) return parse_handle();
  if (word == "while" || (word == "loop" && at(Name, LeftBrace))) {
    advance();
    ast::ExprId condition = word == "while" ? parse_expression_after() : ast::ExprId();
    return add_expr(start, ast::Loop{condition, parse_block()});
  }
  return parse_variable();
}

ast::ExprId Parser::parse_if() {
  Span start = peek().span;
  if (!is_xo()) {
    fail(start, "Gleam has no `if` expression",
         concat("write `case condition { True -> ... False -> ... }`; ", xo_has("`if`")));
  }
  ast::If node;
  while (accept(If)) {
    ast::ExprId condition = parse_expression_after();
    node.branches.push_back({condition, parse_block()});
    if (!accept(Else)) break;
    if (at(If)) continue;
    node.otherwise = parse_block();
    break;
  }
  return add_expr(start, std::move(node));
}

ast::ExprId Parser::parse_for() {
  Span start = advance().span;
  constexpr std::string_view hint = "write `for item in items { ... }` or `for i in 1..10 { ... }`";
  if (!at_pattern()) expected("a pattern", std::string(hint));
  ast::For node{.pattern = parse_pattern()};
  if (!at_word("in")) expected("`in`", std::string(hint));
  advance();
  node.subject = parse_expression_after();
  if (accept(DotDot)) node.last = parse_expression_after();
  node.body = parse_block();
  return add_expr(start, node);
}

ast::ExprId Parser::parse_return() {
  Span start = advance().span;
  bool has_value = !peek().starts_line && at_expression();
  return add_expr(start, ast::Return{has_value ? parse_expression() : ast::ExprId()});
}

}  // namespace xo::syntax

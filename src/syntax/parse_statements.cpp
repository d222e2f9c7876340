// Blocks, and the forms that stand only in them.
#include <utility>

#include "base/text.hpp"
#include "syntax/grammar.hpp"
#include "syntax/habits.hpp"
#include "syntax/places.hpp"

namespace xo::syntax {

using enum TokenKind;

ast::ExprId Parser::parse_block() {
  const Token& opening = expect(LeftBrace);
  ast::Block block;
  while (!at(RightBrace) && !at(End) && !at(RightParen) && !at(RightSquare) &&
         (at_inner_function() || !at_next_declaration())) {
    block.statements.push_back(at_inner_function() ? parse_local_function() : parse_statement());
  }
  close(opening, RightBrace);
  return add_expr(opening.span, std::move(block));
}

ast::ExprId Parser::parse_statement() {
  if (at(Let)) return parse_let();
  if (at(Use)) return parse_use();
  if (at(Assert)) return parse_assert();
  if (at(Const)) fail(peek().span, "a constant cannot be declared inside a function", "use `let`, or move it out");
  if (at(Name, Colon)) fail(peek(1).span, "a new variable needs `let`", concat("write `let ", text(peek()), ": ...`"));
  return parse_assignment_or_expression();
}

// Only if a brace is missing does the layout tell a function inside braces from the next declaration.
bool Parser::at_inner_function() const {
  return is_xo() && at(Fn, Name) && (braces_balance() || !at_next_declaration());
}

ast::ExprId Parser::parse_local_function() {
  Nested nested(*this);
  Span start = advance().span;
  ast::PatternId name = parse_variable_pattern("a function");
  Span opening = peek().span;
  ast::Lambda lambda{.parameters = parse_parameters(true), .result = parse_result_annotation()};
  if (at_word("where")) expected("`{`", "only a top-level function can be generic, so only it can have a `where`");
  lambda.body = parse_block();
  return add_expr(start, ast::LocalFunction{name, add_expr(opening, std::move(lambda))});
}

ast::ExprId Parser::parse_let() {
  Span start = advance().span;
  ast::Let let{.kind = parse_let_kind()};
  let.pattern = let.kind == ast::LetKind::Mutable ? parse_variable_pattern("a variable") : parse_pattern();
  let.annotation = parse_optional_annotation(Colon);
  if (!at(Assign) && peek().starts_line) {
    fail(module_.patterns[let.pattern].span, "this `let` has no value", "add `= value`");
  }
  if (at(LeftArrow)) expected("`=`", "`<-` goes with `use`");
  if (at(LeftParen)) expected("`=`", "a local function is written `let name = fn(x) { ... }`");
  expect(Assign);
  let.value = parse_expression_after();
  if (at(As) && let.kind != ast::LetKind::Assert) {
    fail(peek().span, "only `let assert` can have a message", "there are no casts; convert a value with a function");
  }
  let.message = parse_message();
  return add_expr(start, let);
}

ast::LetKind Parser::parse_let_kind() {
  if (at(Assert, Assign)) fail_reserved_word();
  if (accept(Assert)) return ast::LetKind::Assert;
  // Otherwise `mut` is the variable's own name, or a module's.
  TokenKind next = peek(1).kind;
  if (!at_word("mut") || next == Assign || next == Colon || next == As || next == Dot) return ast::LetKind::Plain;
  if (!is_xo()) {
    fail(peek().span, "a variable in Gleam cannot be changed",
         concat("remove `mut`, and bind the name again with `let`; ", xo_has("`let mut`")));
  }
  advance();
  return ast::LetKind::Mutable;
}

ast::ExprId Parser::parse_use() {
  Span start = advance().span;
  ast::Use use;
  for (bool more = !at(LeftArrow); more; more = accept(Comma)) {
    ast::PatternId pattern = parse_pattern();
    use.parameters.push_back({.pattern = pattern, .annotation = parse_optional_annotation(Colon)});
  }
  if (!accept(LeftArrow)) expected("`,` or `<-`", "write it like `use value <- result.try(attempt)`");
  use.call = parse_expression();
  return add_expr(start, std::move(use));
}

ast::ExprId Parser::parse_assert() {
  Span start = advance().span;
  ast::ExprId condition = parse_expression();
  if (at(Assign)) fail(peek().span, "`assert` takes a condition", "use `==` to compare, or `let assert` to match");
  return add_expr(start, ast::Assert{condition, parse_message()});
}

ast::ExprId Parser::parse_assignment_or_expression() {
  ast::ExprId target = parse_expression();
  const bool is_plain = at(Assign) && text({peek().span.begin, peek(1).span.end}) != "=>";
  if (!is_plain && !at_updating_assignment()) return target;
  if (!is_xo()) {
    fail(peek().span, "a value in Gleam cannot be assigned to",
         concat("bind a name with `let`, or compare with `==`; ", xo_has("assignment")));
  }
  const ast::Expr& written = module_.exprs[ast::root_of(module_, target)];
  bool is_variable = std::holds_alternative<ast::Variable>(written.node) && !is_upper(text(written.span).front());
  if (!is_variable && !std::holds_alternative<ast::Index>(written.node)) {
    fail(span_of(target), "only a variable, `items[index]` or a field of one can be assigned to",
         "a pattern needs `let`");
  }
  ast::Assign assign{.target = target, .op_span = peek().span};
  if (!is_plain) assign.op = binary_operator(advance().kind);
  advance();
  assign.op_span = since(assign.op_span);
  assign.value = parse_expression_after();
  return add_expr(span_of(target), assign);
}

}  // namespace xo::syntax

// Operators, and the expressions that they join.
#include <utility>

#include "base/text.hpp"
#include "syntax/grammar.hpp"
#include "syntax/habits.hpp"
#include "syntax/literals.hpp"

namespace xo::syntax {

using enum TokenKind;

bool Parser::at_expression() const {
  switch (peek().kind) {
    case Name:
    case UpperName:
    case Int:
    case Float:
    case String:
    case Hash:
    case LeftSquare:
    case LeftBits:
    case LeftBrace:
    case Bang:
    case Subtract:
    case Case:
    case Todo:
    case Panic:
    case Echo:
    case If:
    // These two start no expression, but are meant to, and have errors of their own.
    case LeftParen:
    case DiscardName: return true;
    case Fn: return !at_next_declaration();
    default: return false;
  }
}

// When the expression that a token calls for is missing, the fault is at that token and not on some later line.
void Parser::require_expression() {
  if (!at_expression() && (peek().starts_line || !is_keyword(peek().kind))) expected_after("an expression");
}

ast::ExprId Parser::parse_expression_after(Precedence looser) {
  require_expression();
  return parse_expression(looser);
}

// `+=` and its kin are an operator that touches a `=`.
bool Parser::at_updating_assignment() const {
  const Precedence precedence = precedence_of(peek().kind);
  return is_xo() && (precedence > Precedence::Pipe || precedence == Precedence::Concatenation) &&
         peek(1).kind == Assign && peek().span.end == peek(1).span.begin;
}

Precedence Parser::next_precedence() const {
  return at_updating_assignment() ? Precedence::None : precedence_of(peek().kind);
}

// Takes only the operators that bind more tightly than `looser`.
ast::ExprId Parser::parse_expression(Precedence looser) {
  ast::ExprId expr = parse_operand();
  for (Precedence next = next_precedence(); next > looser; next = next_precedence()) {
    expr = next == Precedence::Pipe ? parse_pipeline(expr) : parse_operators(expr, next);
  }
  return expr;
}

ast::ExprId Parser::parse_operators(ast::ExprId first, Precedence precedence) {
  ast::Operators run{.first = first};
  while (next_precedence() == precedence) {
    const Token& op = advance();
    run.rest.push_back({binary_operator(op.kind), op.span, parse_expression_after(precedence)});
  }
  return add_expr(span_of(first), std::move(run));
}

ast::ExprId Parser::parse_pipeline(ast::ExprId first) {
  ast::Pipeline pipeline{.first = first};
  while (accept(Pipe)) pipeline.steps.push_back(parse_expression_after(Precedence::Pipe));
  return add_expr(span_of(first), std::move(pipeline));
}

ast::ExprId Parser::parse_operand() {
  Nested nested(*this);
  ast::ExprId expr = parse_primary();
  while (at_postfix()) {
    // A call or an access encloses everything before it.
    reach_depth(deepest_ + 1);
    expr = parse_postfix(expr);
  }
  return expr;
}

ast::ExprId Parser::parse_primary() {
  Span start = peek().span;
  switch (peek().kind) {
    case Name: return is_xo() ? parse_xo_word() : parse_variable();
    case UpperName: return parse_variable();
    case Int:
    case Float:
    case String: return parse_literal();
    case Hash: return parse_tuple();
    case LeftSquare: return parse_list();
    case LeftBits: return add_expr(start, parse_bit_array(false));
    case LeftBrace: return parse_block();
    case Bang: return parse_unary(ast::UnaryOperator::Not);
    case Subtract: return parse_unary(ast::UnaryOperator::Negate);
    case Fn: return parse_lambda();
    case Case: return parse_case();
    case If: return parse_if();
    case Todo:
    case Panic: return parse_stop();
    case Echo: return parse_echo();
    default: fail_primary();
  }
}

void Parser::fail_primary() {
  constexpr std::string_view wanted = "an expression";
  if (at(LeftParen, RightParen)) expected(wanted, "the empty value is `Nil`, and a function is `fn() { ... }`");
  if (at(LeftParen)) {
    fail(peek().span, "round brackets do not group expressions",
         "group with braces, `{ a + b }`; a tuple is `#(a, b)`");
  }
  if (at(DiscardName)) {
    expected(wanted, "a name that starts with `_` discards its value; a lone `_` can only be a call's argument");
  }
  if (at(SubtractFloat)) expected(wanted, "negate a float with `float.negate(x)` or `0.0 -. x`");
  if (at(Dot, Int)) expected(wanted, "a float needs a digit before its point: `0.5`");
  if (at(Else)) expected(wanted, is_xo() ? "no `if` comes before this" : "choose between values with `case`");
  if (is_keyword(peek().kind) && peek(1).kind == Colon) fail_reserved_word();
  if (at(Let) || at(Use) || at(Assert)) expected(wanted, "a statement here needs a block around it: `{ ... }`");
  if (at_declaration() && !at_next_declaration() && peek().starts_line) {
    expected(wanted, "declarations go at the top level of the module");
  }
  if (is_keyword(peek().kind) && !at(As) && !at_next_declaration()) fail_reserved_word();
  expected(wanted);
}

ast::ExprId Parser::parse_literal() {
  const Token& token = advance();
  if (token.kind == Int) return add_expr(token.span, read_int(context_, locate(token.span)));
  if (token.kind == Float) return add_expr(token.span, read_float(context_, locate(token.span)));
  return add_expr(token.span, ast::StringLiteral{read_string(context_, locate(token.span))});
}

ast::ExprId Parser::parse_variable() {
  ast::Name name = take_name();
  return add_expr(name.span, ast::Variable{name.symbol});
}

ast::ExprId Parser::parse_unary(ast::UnaryOperator op) {
  Span start = advance().span;
  require_expression();
  return add_expr(start, ast::Unary{op, parse_operand()});
}

ast::ExprId Parser::parse_tuple() {
  Span start = peek().span;
  ast::Tuple tuple;
  parse_items(open_tuple(), RightParen, [&] { tuple.elements.push_back(parse_expression()); });
  return add_expr(start, std::move(tuple));
}

const Token& Parser::open_tuple() {
  if (!at(Hash, LeftParen)) fail(peek().span, "expected `(` after `#`", habit_hint("#", options_.dialect));
  advance();
  return advance();
}

ast::ExprId Parser::parse_list() {
  const Token& opening = advance();
  ast::List list;
  parse_items_before_spread(RightSquare, [&] { list.elements.push_back(parse_expression()); });
  std::optional<Span> tail;
  if (at(DotDot)) {
    if (in_constant_ && !list.elements.empty() && previous().kind != Comma) expected("`,`");
    check_comma_before_spread();
    Span dots = advance().span;
    list.tail = parse_expression_after();
    tail = since(dots);
  }
  close_list(opening, tail);
  if (list.tail && list.elements.empty()) {
    report(Code::SyntaxError, since(opening.span), "this list puts no items before its tail",
           "use the tail itself, with no brackets");
  }
  return add_expr(opening.span, std::move(list));
}

void Parser::close_list(const Token& opening, std::optional<Span> tail) {
  if (tail && accept(Comma) && (at(DotDot) || at_expression())) {
    fail(at(DotDot) ? peek().span : *tail, "nothing can follow the tail of a list",
         "a list is linked from its front, so only items before `..` are allowed; see `list.append` and `list.last`");
  }
  close(opening, RightSquare, tail ? "" : "`,`");
}

ast::ExprId Parser::parse_lambda() {
  if (at(Fn, Name)) {
    if (is_xo()) fail(peek(1).span, "a function that is a value cannot have a name", "remove the name");
    const bool is_handler = position() > 2 && text(token_at(position() - 3)) == "with";
    if (is_handler) fail(peek().span, "Gleam has no effect handlers", xo_has("effects"));
    fail(peek(1).span, "a function inside another cannot have a name",
         concat("write `let ", text(peek(1)), " = fn(...) { ... }`; ", xo_has("nested named functions")));
  }
  Span start = advance().span;
  ast::Lambda lambda{.parameters = parse_parameters(false), .result = parse_result_annotation()};
  if (!at(LeftBrace)) fail(since(start), "this function has no body", "write it like `fn(x) { x + 1 }`");
  lambda.body = parse_block();
  return add_expr(start, std::move(lambda));
}

// `as message`, if it is there. The message takes no operators: `panic as "a" <> b` joins `b` to the panic.
ast::ExprId Parser::parse_message() {
  return accept(As) ? parse_operand() : ast::ExprId();
}

}  // namespace xo::syntax

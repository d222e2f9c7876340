// What follows an expression: calls, captures, record updates, field access and indexing.
#include <limits>
#include <utility>

#include "base/text.hpp"
#include "syntax/grammar.hpp"
#include "syntax/habits.hpp"
#include "syntax/literals.hpp"

namespace xo::syntax {

using enum TokenKind;

bool Parser::at_postfix() const {
  return at(LeftParen) || at(Dot) || (is_xo() && (at(Question) || (at(LeftSquare) && touches_previous())));
}

ast::ExprId Parser::parse_postfix(ast::ExprId subject) {
  if (at(LeftParen)) return parse_call(subject);
  if (at(Dot)) return parse_access(subject);
  if (accept(Question)) return add_expr(span_of(subject), ast::Try{subject});
  const Token& opening = advance();
  ast::ExprId index = parse_expression();
  close(opening, RightSquare);
  return add_expr(span_of(subject), ast::Index{subject, index});
}

ast::ExprId Parser::parse_access(ast::ExprId subject) {
  advance();
  if (at(Name) || at(UpperName)) return add_expr(span_of(subject), ast::FieldAccess{subject, take_name()});
  if (is_keyword(peek().kind) && !peek().starts_line) fail_reserved_word();
  if (!at(Int)) expected_after("a name or a tuple index");
  const Token& token = advance();
  if (std::holds_alternative<ast::FloatLiteral>(module_.exprs[subject].node)) {
    fail(since(span_of(subject)), "a number cannot have two points",
         concat("`int.range` goes over a range of numbers; ", xo_has("`for i in 1..10`")));
  }
  ast::IntLiteral index = read_int(context_, locate(token.span));
  if (index.too_large || index.value < 0 || index.value > std::numeric_limits<int32_t>::max()) {
    fail(token.span, "no tuple has this index", "the elements of a tuple are numbered from 0");
  }
  return add_expr(span_of(subject), ast::TupleIndex{subject, static_cast<uint32_t>(index.value)});
}

ast::ExprId Parser::parse_call(ast::ExprId callee) {
  const Token& opening = advance();
  if (accept(DotDot)) return parse_record_update(callee, opening);
  ast::Call call{.callee = callee};
  // Most calls then allocate once.
  if (!at(RightParen)) call.arguments.reserve(3);
  ast::ExprId hole;
  ast::ExprId second_hole;
  parse_items(opening, RightParen, [&] {
    ast::ExprId value = call.arguments.emplace_back(parse_argument()).value;
    if (std::holds_alternative<ast::Hole>(module_.exprs[value].node)) (hole ? second_hole : hole) = value;
  });
  Span start = span_of(callee);
  if (second_hole) {
    fail(since(start), "a function capture can have only one `_`", "write a function: `fn(a, b) { f(a, b) }`");
  }
  ast::ExprId expr = add_expr(start, std::move(call));
  return hole ? add_expr(start, ast::Capture{expr, hole}) : expr;
}

ast::Argument Parser::parse_argument() {
  if (at(DotDot)) {
    fail(peek().span, "`..` cannot come after other arguments",
         "the record to update comes first: `Name(..record, field: value)`");
  }
  if (at(Name, Assign)) fail(peek(1).span, "a label is followed by `:`", "write `label: value`, or compare with `==`");
  ast::Argument argument;
  if (at(Name, Colon)) {
    argument.label = take_name();
    advance();
  }
  if (text(peek()) == "_" && (peek(1).kind == Comma || peek(1).kind == RightParen)) {
    argument.value = add_expr(advance().span, ast::Hole());
  } else {
    argument.value = argument.label ? parse_labelled_value(argument.label) : parse_expression();
  }
  return argument;
}

ast::ExprId Parser::parse_labelled_value(ast::Name label) {
  bool is_shorthand = at(Comma) || at(RightParen);
  return is_shorthand ? module_.exprs.add({label.span, ast::Variable{label.symbol}}) : parse_expression();
}

ast::ExprId Parser::parse_record_update(ast::ExprId constructor, const Token& opening) {
  ast::RecordUpdate update{.constructor = constructor, .record = parse_expression()};
  if (!at(RightParen) && !accept(Comma)) close(opening, RightParen, "`,`");
  parse_items(opening, RightParen, [&] {
    if (!at(Name) && !is_keyword(peek().kind)) expected("a label", "each field of a record update is `label: value`");
    ast::Name label = expect_name(Name, "a field");
    // In a constant, the shorthand may leave out its colon.
    if (!in_constant_ || !(at(Comma) || at(RightParen))) expect(Colon);
    update.arguments.push_back({label, parse_labelled_value(label)});
  });
  return add_expr(span_of(constructor), std::move(update));
}

}  // namespace xo::syntax

#include <utility>

#include "base/text.hpp"
#include "syntax/grammar.hpp"
#include "syntax/literals.hpp"

namespace xo::syntax {
namespace {

constexpr std::string_view prefix_hint =
    R"(match a literal start with `"prefix" <> rest`; for the rest, see `string.ends_with` and `string.split_once`)";

}  // namespace

using enum TokenKind;

bool Parser::at_pattern() const {
  return at(Name) || at(UpperName) || at(DiscardName) || at(Int) || at(Float) || at(String) || at(Hash) ||
         at(LeftSquare) || at(LeftBits);
}

ast::PatternId Parser::parse_pattern() {
  Nested nested(*this);
  Span start = peek().span;
  ast::PatternId pattern = parse_plain_pattern();
  if (at(Concatenate))
    fail(since(start), "only a string literal can come before `<>` in a pattern", std::string(prefix_hint));
  if (std::holds_alternative<ast::AliasPattern>(module_.patterns[pattern].node) || !accept(As)) return pattern;
  return add_pattern(start, ast::AliasPattern{pattern, parse_variable_pattern("a variable")});
}

ast::PatternId Parser::parse_plain_pattern() {
  Span start = peek().span;
  switch (peek().kind) {
    case Name: return at(Name, Dot) ? parse_constructor_pattern() : parse_binding("a variable");
    case DiscardName: return parse_binding("a variable");
    case UpperName: return parse_constructor_pattern();
    case Int: return add_pattern(start, read_int(context_, locate(advance().span)));
    case Float: return add_pattern(start, read_float(context_, locate(advance().span)));
    case String: return parse_string_pattern();
    case Hash: return parse_tuple_pattern();
    case LeftSquare: return parse_list_pattern();
    case LeftBits: return add_pattern(start, parse_bit_array(true));
    case LeftParen: expected("a pattern", "a tuple pattern is written `#(a, b)`");
    case LeftBrace: expected("a pattern", "a record pattern is written `Name(field:, ..)`");
    default: break;
  }
  if (is_keyword(peek().kind) && !peek().starts_line) fail_reserved_word();
  expected("a pattern");
}

// A variable, or a discard.
ast::PatternId Parser::parse_binding(std::string_view role) {
  if (!at(DiscardName)) return parse_variable_pattern(role);
  ast::Name name = take_name();
  check_case(name, role);
  return add_pattern(name.span, ast::DiscardPattern{name.symbol});
}

ast::PatternId Parser::parse_variable_pattern(std::string_view role) {
  ast::Name name = declare_name(Name, role);
  return add_pattern(name.span, ast::VariablePattern{name.symbol});
}

ast::PatternId Parser::parse_string_pattern() {
  Span literal = peek().span;
  std::string value = expect_string();
  ast::PatternId alias = accept(As) ? parse_variable_pattern("a variable") : ast::PatternId();
  if (!accept(Concatenate)) {
    ast::PatternId pattern = module_.patterns.add({literal, ast::StringLiteral{std::move(value)}});
    return alias ? add_pattern(literal, ast::AliasPattern{pattern, alias}) : pattern;
  }
  if (at(String)) expected("a name for the rest of the string", "write the two literals as one");
  ast::PatternId rest = parse_binding("a variable");
  if (at(Concatenate)) fail(peek().span, "a pattern cannot match the end of a string", std::string(prefix_hint));
  return add_pattern(literal, ast::StringPrefixPattern{std::move(value), alias, rest});
}

ast::PatternId Parser::parse_tuple_pattern() {
  Span start = peek().span;
  ast::TuplePattern tuple;
  parse_items(open_tuple(), RightParen, [&] {
    if (at(DotDot)) expected("a pattern", "a tuple pattern lists every element; write `_` for one to ignore");
    tuple.elements.push_back(parse_pattern());
  });
  return add_pattern(start, std::move(tuple));
}

ast::PatternId Parser::parse_list_pattern() {
  const Token& opening = advance();
  ast::ListPattern list;
  parse_items_before_spread(RightSquare, [&] { list.elements.push_back(parse_pattern()); });
  std::optional<Span> tail;
  if (at(DotDot)) {
    Span dots = peek().span;
    list.tail = parse_list_tail_pattern(list.elements.empty());
    tail = since(dots);
  }
  close_list(opening, tail);
  return add_pattern(opening.span, std::move(list));
}

ast::PatternId Parser::parse_list_tail_pattern(bool is_alone) {
  check_comma_before_spread();
  Span dots = advance().span;
  ast::PatternId tail =
      at_pattern() ? parse_pattern() : add_pattern(dots, ast::DiscardPattern{context_.symbols.intern("_")});
  const ast::Pattern& pattern = module_.patterns[tail];
  bool is_variable = std::holds_alternative<ast::VariablePattern>(pattern.node);
  if (!is_variable && !std::holds_alternative<ast::DiscardPattern>(pattern.node)) {
    fail(pattern.span, "the tail of a list pattern must be a name", "put the patterns for more items before the `..`");
  }
  if (is_alone && at(RightSquare)) {
    report(Code::DeprecatedSyntax, since(dots), "a list pattern with only a tail is deprecated",
           concat("it matches any list, so write just `", is_variable ? text(pattern.span) : "_", "`"));
  }
  return tail;
}

ast::PatternId Parser::parse_constructor_pattern() {
  Span start = peek().span;
  ast::ConstructorPattern constructor;
  if (at(Name)) {
    constructor.module = take_name();
    advance();
    if (at(Name, LeftParen)) {
      fail({start.begin, peek().span.end}, "expected a pattern, found a function call",
           "a clause with several statements needs braces around them");
    }
    if (!at(UpperName)) {
      fail({start.begin, at(Name) ? peek().span.end : previous().span.end},
           "only a constructor can follow `.` in a pattern",
           "to compare with a constant or a field, use a guard: `x if x == module.name`");
    }
  }
  constructor.name = take_name();
  if (!at(LeftParen)) return add_pattern(start, std::move(constructor));
  const Token& opening = advance();
  parse_items_before_spread(RightParen, [&] { constructor.arguments.push_back(parse_pattern_argument()); });
  if (at(DotDot)) {
    check_comma_before_spread();
    constructor.spread = advance().span;
    accept(Comma);
    if (at_pattern()) expected("`)`", "`..` ignores the other fields; it comes last and has no name");
  }
  close(opening, RightParen, constructor.spread ? "" : "`,`");
  return add_pattern(start, std::move(constructor));
}

ast::PatternArgument Parser::parse_pattern_argument() {
  if (peek(1).kind != Colon) return {.pattern = parse_pattern()};
  ast::Name label = expect_name(Name, "a field");
  advance();
  bool is_shorthand = at(Comma) || at(RightParen) || at(DotDot);
  return {label,
          is_shorthand ? module_.patterns.add({label.span, ast::VariablePattern{label.symbol}}) : parse_pattern()};
}

void Parser::check_comma_before_spread() {
  TokenKind before = previous().kind;
  if (before == Comma || before == LeftSquare || before == LeftParen) return;
  report(Code::DeprecatedSyntax, peek().span, "`..` without a comma before it is deprecated", "add the comma");
}

}  // namespace xo::syntax

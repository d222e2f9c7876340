// `<<value:option-option, ...>>`, in expressions and in patterns. Whether the options agree is the checker's matter.
#include <algorithm>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "syntax/grammar.hpp"
#include "syntax/restrictions.hpp"
#include "syntax/segment_options.hpp"

namespace xo::syntax {
namespace {

std::string option_hint(std::string_view name) {
  if (name == "binary") return "that option is called `bytes`";
  if (name == "bit_string" || name == "bitstring" || name == "bit_array") return "that option is called `bits`";
  if (auto near = closest(name, segment_option_names)) return concat("did you mean `", *near, "`?");
  return concat("a size that is a variable is written `size(", name, ")`; the options are ",
                join(segment_option_names, ", ", [](std::string_view option) { return option; }));
}

}  // namespace

using enum TokenKind;

ast::BitArray Parser::parse_bit_array(bool is_pattern) {
  if (text({peek().span.begin, peek(3).span.end}) == "<<<<<<<") expected("an expression");
  ast::BitArray bits;
  parse_items(advance(), RightBits, [&] { bits.segments.push_back(parse_segment(is_pattern)); });
  return bits;
}

ast::SegmentId Parser::parse_segment(bool is_pattern) {
  ast::Segment segment{.span = peek().span};
  if (is_pattern) {
    if (at(LeftBits))
      fail(peek().span, "a bit array pattern cannot hold another", "write its segments in the outer one");
    segment.pattern = parse_pattern();
  } else {
    segment.value = in_constant_ ? parse_expression() : parse_operand();
    if (precedence_of(peek().kind) != Precedence::None) {
      expected("`:`, `,` or `>>`", "a segment with an operator needs braces: `<<{ a + b }>>`");
    }
  }
  for (bool more = accept(Colon); more; more = accept(Subtract)) {
    segment.options.push_back(parse_segment_option(is_pattern));
  }
  segment.span = since(segment.span);
  return module_.segments.add(std::move(segment));
}

ast::SegmentOption Parser::parse_segment_option(bool is_pattern) {
  using Kind = ast::SegmentOptionKind;
  Span start = peek().span;
  if (at(Int)) return {Kind::Size, start, parse_literal()};
  Kind kind = parse_segment_option_name();
  if (kind != Kind::Size && kind != Kind::Unit) return {kind, start};
  const Token& opening = expect(LeftParen);
  ast::ExprId argument = kind == Kind::Unit ? parse_segment_unit() : parse_expression();
  if (is_pattern) restrict_pattern_size(context_, module_, argument);
  close(opening, RightParen);
  return {kind, since(start), argument};
}

ast::SegmentOptionKind Parser::parse_segment_option_name() {
  if (!at(Name)) expected("a segment option", "write a size or an option, such as `16`, `size(n)` or `utf8`");
  const Token& token = advance();
  auto index = std::ranges::find(segment_option_names, text(token)) - segment_option_names.begin();
  if (index == std::ssize(segment_option_names)) {
    fail(token.span, concat("unknown segment option `", text(token), "`"), option_hint(text(token)));
  }
  return static_cast<ast::SegmentOptionKind>(index);
}

ast::ExprId Parser::parse_segment_unit() {
  constexpr int64_t largest_unit = 255;
  if (!at(Int)) expected("an integer", "a unit must be a literal");
  ast::ExprId unit = parse_literal();
  auto literal = std::get<ast::IntLiteral>(module_.exprs[unit].node);
  if (literal.too_large || literal.value < 1 || literal.value > largest_unit) {
    fail(span_of(unit), concat("a unit must be from 1 to ", largest_unit));
  }
  return unit;
}

}  // namespace xo::syntax

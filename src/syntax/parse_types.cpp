// Custom types, aliases and type annotations.
#include <utility>

#include "base/text.hpp"
#include "syntax/grammar.hpp"

namespace xo::syntax {

using enum TokenKind;

void Parser::parse_type_declaration(ast::Declaration head, bool is_opaque) {
  advance();
  head.name = declare_name(UpperName, "a type");
  head.span = since(head.span);
  std::vector<ast::Name> parameters = parse_type_parameters();
  if (accept(Assign)) {
    if (is_opaque) {
      report(Code::SyntaxError, head.span, "a type alias cannot be opaque",
             "remove `opaque`, or wrap the type in a custom type with one variant");
    }
    if (!head.attributes.externals.empty()) {
      report(Code::InvalidAttribute, head.attributes.externals.front().span, "a type alias cannot be `@external`");
    }
    ast::AnnotationId annotation = parse_annotation_after();
    if (at(Bar)) expected("the next declaration", "the variants of a custom type go in braces: `type Pet { Cat Dog }`");
    module_.aliases.push_back({std::move(head), std::move(parameters), annotation});
    return;
  }
  std::vector<ast::Variant> variants = at(LeftBrace) ? parse_variants(head.name) : std::vector<ast::Variant>();
  module_.types.push_back({std::move(head), is_opaque, std::move(parameters), std::move(variants)});
}

std::vector<ast::Name> Parser::parse_type_parameters() {
  reject_angle_brackets();
  std::vector<ast::Name> parameters;
  if (!at(LeftParen)) return parameters;
  const Token& opening = advance();
  parse_items(opening, RightParen, [&] { parameters.push_back(declare_name(Name, "a type parameter")); });
  if (parameters.empty()) {
    report(Code::SyntaxError, since(opening.span), "these brackets hold no type parameters", "remove them");
  }
  return parameters;
}

std::vector<ast::Variant> Parser::parse_variants(ast::Name type) {
  const Token& opening = advance();
  std::vector<ast::Variant> variants;
  if (at(Name, Colon)) {
    expected("a variant", concat("fields belong to a variant: `", text(type.span), "(", text(peek()), ": ...)`"));
  }
  // After a missing `}`, an attribute is the next declaration's. `@deprecated("...")` is five tokens.
  auto at_attribute = [this] { return at(At) && (!at_next_declaration() || peek(5).kind == UpperName); };
  while (at(UpperName) || at(Name) || at_attribute()) variants.push_back(parse_variant());
  if (at(Comma) || at(Bar)) expected("a variant or `}`", "remove it: nothing is needed between variants");
  if (at(LeftBrace)) expected("a variant or `}`", "a variant's fields go in round brackets");
  if ((at(Fn) || at(Pub, Fn)) && !at_next_declaration()) {
    expected("a variant or `}`", "types have no methods; declare the function after the type");
  }
  close(opening, RightBrace, "a variant");
  return variants;
}

ast::Variant Parser::parse_variant() {
  size_t start = position();
  WrittenAttributes attributes;
  while (at(At)) {
    Span first = peek().span;
    bool is_deprecation = text(peek(1)) == "deprecated";
    parse_attribute(attributes);
    if (!is_deprecation)
      report(Code::InvalidAttribute, since(first), "the only attribute of a variant is `@deprecated`");
  }
  ast::Variant variant{.deprecated = std::move(attributes.values.deprecated),
                       .documentation = documentation(start, position())};
  variant.name = declare_name(UpperName, "a variant");
  if (at(LeftParen)) parse_items(advance(), RightParen, [&] { variant.fields.push_back(parse_field()); });
  variant.span = since(variant.name.span);
  return variant;
}

ast::Field Parser::parse_field() {
  ast::Field field{.span = peek().span};
  if (peek(1).kind == Colon) {
    field.label = declare_name(Name, "a field");
    advance();
  }
  field.annotation = field.label ? parse_annotation_after() : parse_annotation();
  field.span = since(field.span);
  return field;
}

void Parser::reject_angle_brackets() {
  if (!at(Less)) return;
  fail(peek().span, "the parameters of a type go in round brackets",
       concat("write `", text(previous()), "(...)` in place of `", text(previous()), "<...>`"));
}

// Annotations

ast::AnnotationId Parser::parse_optional_annotation(TokenKind introducer) {
  return accept(introducer) ? parse_annotation_after() : ast::AnnotationId();
}

// An annotation that the previous token calls for.
ast::AnnotationId Parser::parse_annotation_after() {
  if (at(LeftBrace) || (peek().starts_line && (at_declaration() || at(RightParen)))) expected_after("a type");
  return parse_annotation();
}

ast::AnnotationId Parser::parse_annotation() {
  Nested nested(*this);
  Span start = peek().span;
  if (at(UpperName) || at(Name, Dot)) return parse_named_type();
  if (at(Name)) return add_annotation(start, ast::TypeVariable{declare_name(Name, "a type variable").symbol});
  if (accept(DiscardName)) return add_annotation(start, ast::TypeHole());
  if (accept(Hash)) return add_annotation(start, ast::TupleType{parse_annotation_list()});
  if (accept(Fn)) {
    ast::FunctionType function{.parameters = parse_annotation_list()};
    if (!accept(RightArrow)) expected("`->`", "a function type always has a return type, such as `-> Nil`");
    function.result = parse_annotation_after();
    return add_annotation(start, std::move(function));
  }
  if (at(LeftSquare)) expected("a type", "a list type is written `List(a)`");
  if (at(LeftParen)) expected("a type", "write `#(a, b)` for a tuple, `fn(a) -> b` for a function, or `Nil`");
  if (is_keyword(peek().kind) && !at_next_declaration()) fail_reserved_word();
  expected("a type");
}

ast::AnnotationId Parser::parse_named_type() {
  Span start = peek().span;
  ast::NamedType type{.module = parse_qualifier()};
  type.name = expect_name(UpperName, "a type");
  reject_angle_brackets();
  if (at(LeftParen, RightParen)) {
    report(Code::SyntaxError, {peek().span.begin, peek(1).span.end}, "these brackets hold no types",
           "remove them, or put the type's arguments in them");
  }
  if (at(LeftParen)) type.arguments = parse_annotation_list();
  return add_annotation(start, std::move(type));
}

std::vector<ast::AnnotationId> Parser::parse_annotation_list() {
  std::vector<ast::AnnotationId> annotations;
  parse_items(expect(LeftParen), RightParen, [&] {
    if (at(Name, Colon)) expected("a type", "only types go here, with no names or labels");
    annotations.push_back(parse_annotation());
  });
  return annotations;
}

}  // namespace xo::syntax

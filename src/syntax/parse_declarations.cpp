// Imports, constants and functions.
#include <utility>

#include "base/text.hpp"
#include "syntax/grammar.hpp"
#include "syntax/habits.hpp"

namespace xo::syntax {

using enum TokenKind;

void Parser::parse_top_level() {
  if (accept_module_attribute()) return;
  size_t start = position();
  WrittenAttributes attributes = parse_attributes();
  if (at_declaration() || (at(Fn) && !(is_xo() && at(Fn, LeftParen))) || at_extension()) {
    parse_declaration(start, std::move(attributes));
  } else if (attributes.has_errors) {
    return;
  } else if (attributes.span) {
    fail(Code::InvalidAttribute, *attributes.span, "no declaration follows this attribute");
  } else if (is_xo()) {
    module_.statements.push_back(parse_statement());
  } else {
    fail_declaration();
  }
}

void Parser::parse_declaration(size_t start, WrittenAttributes attributes) {
  ast::Declaration head{.span = peek().span, .documentation = documentation(start, position())};
  declaration_start_ = position();
  head.is_public = accept(Pub);
  bool is_opaque = accept(Opaque);
  if (is_opaque && !at(Type)) expected("`type`", "only a custom type can be opaque");
  if (head.is_public && at(Import)) fail(head.span, "an import cannot be public", "remove `pub`");
  if (!at(Import) && !at(Const) && !at(Fn) && !at(Type) && !at_extension()) fail_declaration();

  check_placement(attributes, peek().kind, head.is_public);
  head.attributes = std::move(attributes.values);
  switch (peek().kind) {
    case Import: parse_import(head.attributes.target); break;
    case Const: parse_constant(std::move(head)); break;
    case Fn: parse_function(std::move(head), attributes.has_errors); break;
    case Name: parse_extension(std::move(head)); break;
    default: parse_type_declaration(std::move(head), is_opaque);
  }
}

void Parser::fail_declaration() {
  std::string hint = at(Name) || is_keyword(peek().kind) ? declaration_hint(text(peek())) : "";
  if (position() > declaration_start_) expected("`fn`, `type` or `const`", hint);
  if (at(RightBrace)) hint = "this closes nothing; is a `{` missing above?";
  if (hint.empty() && (at(Name) || is_keyword(peek().kind))) {
    hint = concat("put it in a function, such as `pub fn main() { ... }`; ", xo_has("top-level statements"));
  }
  expected("`import`, `fn`, `type` or `const`", hint);
}

// Imports

void Parser::parse_import(std::optional<ast::Target> target) {
  Span start = advance().span;
  ast::Import import{.target = target};
  import.path = parse_module_path(import.local_name);
  if (accept(Dot)) {
    if (at(Name) || at(UpperName)) {
      std::string_view path = context_.symbols[import.path.symbol];
      expected("`{`", concat("write `", path, "/", text(peek()), "` for a module, or `", path, ".{", text(peek()),
                             "}` for a name in one"));
    }
    parse_items(expect(LeftBrace), RightBrace, [&] { import.names.push_back(parse_imported_name()); });
  }
  if (accept(As)) {
    import.has_alias = true;
    import.local_name = accept(DiscardName) ? ast::Name() : expect_name(Name, "a module");
  }
  import.span = since(start);
  module_.imports.push_back(std::move(import));
}

ast::Name Parser::parse_module_path(ast::Name& last_part) {
  Span start = peek().span;
  if (at(String) || at(LeftBrace)) expected("a module's path", "write it like `import gleam/list.{map}`");
  std::string path;
  do {
    last_part = expect_name(Name, "a module");
    append(path, path.empty() ? "" : "/", text(last_part.span));
  } while (accept(Divide));
  if (at(DivideFloat)) expected("`.`", "remove the `/` at the end of the path");
  return {context_.symbols.intern(path), since(start)};
}

ast::ImportedName Parser::parse_imported_name() {
  ast::ImportedName imported{.is_type = accept(Type)};
  TokenKind kind = imported.is_type || at(UpperName) ? UpperName : Name;
  std::string_view role = imported.is_type ? "a type" : "an imported value";
  imported.name = expect_name(kind, role);
  if (accept(As)) imported.alias = expect_name(kind, role);
  return imported;
}

// Constants and functions

// An error in a body costs only that body, so that uses of the declaration are still checked.
ast::ExprId Parser::parse_body(const auto& parse) {
  Span start = peek().span;
  try {
    return parse();
  } catch (const Abandoned&) {
    recover(declaration_start_);
    return module_.exprs.add({start, ast::Invalid()});
  }
}

void Parser::parse_constant(ast::Declaration head) {
  advance();
  ast::Constant constant{std::move(head)};
  constant.name = declare_name(Name, "a constant");
  constant.span = since(constant.span);
  constant.annotation = parse_optional_annotation(Colon);
  constant.value = parse_body([this] {
    expect(Assign);
    in_constant_ = !is_xo();
    ast::ExprId value = parse_expression_after();
    in_constant_ = false;
    return value;
  });
  module_.constants.push_back(std::move(constant));
}

ast::Function Parser::parse_signature(ast::Declaration head) {
  advance();
  ast::Function function{std::move(head)};
  function.name = declare_name(Name, "a function");
  if (at(Less)) expected("`(`", "type variables need no declaration: `fn first(items: List(a)) -> a`");
  function.parameters = parse_parameters(true);
  function.result = parse_result_annotation();
  function.span = since(function.span);
  function.constraints = parse_where();
  return function;
}

void Parser::parse_function(ast::Declaration head, bool attributes_failed) {
  ast::Function function = parse_signature(std::move(head));
  if (at(LeftBrace) || continues_declaration()) {
    function.body = parse_body([this] {
      if (at_word("where")) expected("`{`", xo_has("traits"));
      if (at(Assign)) expected("`{`", "a function's body goes in braces");
      return parse_block();
    });
  } else if (attributes_failed) {
    // The attribute may have been the `@external` that stands for the body.
    function.body = add_expr(function.span, ast::Invalid());
  }
  module_.functions.push_back(std::move(function));
}

std::vector<ast::Parameter> Parser::parse_parameters(bool allow_labels) {
  std::vector<ast::Parameter> parameters;
  parse_items(expect(LeftParen), RightParen, [&] { parameters.push_back(parse_parameter(allow_labels)); });
  return parameters;
}

ast::Parameter Parser::parse_parameter(bool allow_labels) {
  ast::Parameter parameter;
  if (at(Name, Name) || at(Name, DiscardName)) {
    if (!allow_labels) {
      fail(peek().span, "an anonymous function's parameters cannot have labels", "remove the label, or add a comma");
    }
    parameter.label = declare_name(Name, "a label");
  }
  if (at(Hash) || at(LeftSquare) || at(UpperName, LeftParen)) {
    expected("the name of a parameter", "a parameter cannot be a pattern; name it, then take it apart with `let`");
  }
  if (at(UpperName, Name)) expected("the name of a parameter", "the type comes after the name: `count: Int`");
  parameter.pattern = parse_binding("a parameter");
  if (is_keyword(peek().kind) && !peek().starts_line) fail_reserved_word();
  parameter.annotation = parse_optional_annotation(Colon);
  if (at(Assign)) expected("`,` or `)`", "a parameter cannot have a default value");
  return parameter;
}

ast::AnnotationId Parser::parse_result_annotation() {
  if (at(Colon)) expected("`->` or `{`", "the return type comes after `->`");
  return parse_optional_annotation(RightArrow);
}

}  // namespace xo::syntax

// Traits, impls, effects and handlers: the forms of `.xo` that are a list of functions.
#include <utility>

#include "base/text.hpp"
#include "syntax/grammar.hpp"

namespace xo::syntax {

using enum TokenKind;

bool Parser::at_extension() const {
  const bool has_name = at(Name, UpperName) || (at(Name, Name) && !peek(1).starts_line);
  return is_xo() && has_name && (at_word("trait") || at_word("impl") || at_word("effect"));
}

void Parser::parse_extension(ast::Declaration head) {
  const std::string_view keyword = text(advance());
  if (keyword == "impl") {
    if (head.is_public) report(Code::SyntaxError, head.span, "an `impl` holds everywhere", "remove `pub`");
    head.is_public = false;
    ast::Impl impl{.head = parse_constraint(), .constraints = parse_where()};
    impl.functions = parse_members(ast::Owner::Impl, head);
    if (!head.attributes.target) return module_.impls.push_back(std::move(impl));
  }
  if (head.attributes.target)
    fail(Code::InvalidAttribute, head.span, concat("`@target` does not go with `", keyword, '`'));

  head.name = declare_name(UpperName, keyword == "trait" ? "a trait" : "an effect");
  head.span = since(head.span);
  const std::vector<ast::Name> parameters = parse_type_parameters();
  if (keyword == "effect") {
    if (!parameters.empty()) fail(parameters.front().span, "an effect has no type parameters");
    std::vector<uint32_t> operations = parse_members(ast::Owner::Effect, head);
    return module_.effects.push_back({std::move(head), std::move(operations)});
  }
  if (parameters.size() != 1) {
    fail(since(head.span), "a trait has one type parameter", concat("write `trait ", text(head.name.span), "(a)`"));
  }
  std::vector<uint32_t> methods = parse_members(ast::Owner::Trait, head);
  module_.traits.push_back({std::move(head), parameters.front(), std::move(methods)});
}

// The functions join the module only once all are parsed, so that none is left without its owner.
std::vector<uint32_t> Parser::parse_members(ast::Owner owner, const ast::Declaration& head) {
  const Token& opening = expect(LeftBrace);
  std::vector<ast::Function> members;
  while (at_inner_function()) members.push_back(parse_member(owner));
  if (at(Pub, Fn) && !at_next_declaration())
    expected("`fn` or `}`", "remove `pub`: it belongs on the trait or the effect");
  close(opening, RightBrace, "`fn`");
  std::vector<uint32_t> places;
  for (ast::Function& member : members) {
    member.is_public = head.is_public;
    member.attributes.deprecated = head.attributes.deprecated;
    places.push_back(static_cast<uint32_t>(members_.size()));
    members_.push_back(std::move(member));
  }
  return places;
}

ast::Function Parser::parse_member(ast::Owner owner) {
  ast::Function member = parse_signature({.span = peek().span, .documentation = documentation(position(), position())});
  member.owner = owner;
  if (owner == ast::Owner::Impl) {
    member.body = parse_block();
  } else if (at(LeftBrace)) {
    const bool is_method = owner == ast::Owner::Trait;
    fail(peek().span, is_method ? "a trait's method has no body" : "an effect's operation has no body",
         is_method ? "each `impl` gives it one" : "each `handle` gives it one");
  }
  return member;
}

std::vector<ast::Constraint> Parser::parse_where() {
  std::vector<ast::Constraint> constraints;
  if (!is_xo() || !at_word("where") || (!at(Name, UpperName) && !at(Name, Name))) return constraints;
  advance();
  do {
    constraints.push_back(parse_constraint());
  } while (accept(Comma) && !at(LeftBrace));
  return constraints;
}

ast::Constraint Parser::parse_constraint() {
  ast::Constraint constraint{.span = peek().span, .module = parse_qualifier()};
  constraint.trait = expect_name(UpperName, "a trait");
  if (!at(LeftParen)) expected("`(`", concat("the type goes in brackets, as in `", text(previous()), "(Int)`"));
  const Token& opening = advance();
  constraint.type = parse_annotation();
  close(opening, RightParen);
  constraint.span = since(constraint.span);
  return constraint;
}

// `module.`, if it is there.
ast::Name Parser::parse_qualifier() {
  if (!at(Name, Dot)) return {};
  const ast::Name module = take_name();
  advance();
  return module;
}

ast::ExprId Parser::parse_handle() {
  Span start = advance().span;
  ast::Handle node{.body = parse_block()};
  if (!at_word("with")) expected("`with`", "write `handle { ... } with Effect { fn operation(...) { ... } }`");
  do {
    node.handlers.push_back(parse_handler());
  } while (at_word("with") && (at(Name, UpperName) || (at(Name, Name) && !peek(1).starts_line)));
  return add_expr(start, std::move(node));
}

ast::Handler Parser::parse_handler() {
  ast::Handler handler{.span = advance().span, .module = parse_qualifier()};
  handler.effect = expect_name(UpperName, "an effect");
  handler.span = since(handler.span);
  const Token& opening = expect(LeftBrace);
  while (at_inner_function()) handler.functions.push_back(parse_local_function());
  close(opening, RightBrace, "`fn`");
  return handler;
}

}  // namespace xo::syntax

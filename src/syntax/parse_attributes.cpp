// `@name(arguments)` before a declaration or a variant, and in the runtime `@name` for a whole module.
#include <algorithm>
#include <array>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "syntax/attribute_names.hpp"
#include "syntax/grammar.hpp"

namespace xo::syntax {
namespace {

constexpr std::array<std::string_view, 4> attribute_names{"deprecated", "external", "internal", "target"};

std::string suggest(std::string_view name, std::span<const std::string_view> choices) {
  if (auto near = closest(name, choices)) return concat("did you mean `", *near, "`?");
  return concat("use one of ", join(choices, ", ", [](std::string_view choice) { return concat('`', choice, '`'); }));
}

}  // namespace

using enum TokenKind;

bool Parser::accept_module_attribute() {
  if (!options_.runtime_attributes || !at(At, Name)) return false;
  const auto flag = std::ranges::find(module_flags, text(peek(1)), &ModuleFlag::name);
  if (flag == module_flags.end()) return false;
  advance();
  advance();
  return module_.attributes.*flag->member = true;
}

WrittenAttributes Parser::parse_attributes() {
  WrittenAttributes attributes;
  while (at(At)) {
    size_t start = position();
    Span first = attributes.span.value_or(peek().span);
    try {
      parse_attribute(attributes);
    } catch (const Abandoned&) {
      attributes.has_errors = true;
      recover(start);
    }
    attributes.span = since(first);
  }
  return attributes;
}

void Parser::parse_attribute(WrittenAttributes& attributes) {
  ast::Attributes& values = attributes.values;
  Span start = advance().span;
  std::string_view name = text(expect_name(Name, "an attribute").span);
  Span head = since(start);
  bool is_repeated = false;
  if (name == "external") {
    parse_external(head, values);
  } else if (name == "target") {
    is_repeated = values.target.has_value();
    values.target = parse_target();
  } else if (name == "deprecated") {
    is_repeated = values.deprecated.has_value();
    if (!at(LeftParen, String)) {
      fail(Code::InvalidAttribute, head, "`@deprecated` needs a message", R"(write `@deprecated("Use x instead")`)");
    }
    const Token& opening = advance();
    values.deprecated = expect_string();
    close(opening, RightParen);
  } else if (name == "internal") {
    is_repeated = std::exchange(values.internal, true);
    attributes.internal_span = head;
  } else if (options_.runtime_attributes && name == "boxed") {
    values.boxed = true;
  } else if (options_.runtime_attributes && name == "built_in") {
    const Token& opening = expect(LeftParen);
    values.built_in = static_cast<ast::BuiltIn>(parse_choice("type", built_in_names));
    close(opening, RightParen);
  } else if (options_.runtime_attributes && parse_runtime_attribute(name, values)) {
    attributes.has_runtime_attribute = true;
  } else {
    fail(Code::InvalidAttribute, head, concat("unknown attribute `@", name, "`"), suggest(name, attribute_names));
  }
  if (is_repeated) report(Code::InvalidAttribute, head, concat("`@", name, "` is given twice"), "remove one of them");
}

bool Parser::parse_runtime_attribute(std::string_view name, ast::Attributes& attributes) {
  for (const RuntimeFlag& flag : runtime_flags) {
    if (flag.name != name) continue;
    attributes.*flag.member = true;
    return true;
  }
  if (name != "instance") return false;
  const Token& opening = expect(LeftParen);
  attributes.instance = static_cast<ast::Derivable>(parse_choice("operation", derivable_names));
  close(opening, RightParen);
  return true;
}

void Parser::parse_external(Span start, ast::Attributes& attributes) {
  if (!at(LeftParen)) {
    fail(Code::InvalidAttribute, start, "`@external` needs a target, a module and a name",
         R"(write `@external(wasm, "module", "name")`)");
  }
  const Token& opening = advance();
  ast::External external{.target = static_cast<ast::Target>(parse_choice("target", target_names))};
  expect(Comma);
  external.module = expect_string();
  expect(Comma);
  external.name = expect_string();
  accept(Comma);
  close(opening, RightParen);
  external.span = since(start);

  auto earlier = std::ranges::find(attributes.externals, external.target, &ast::External::target);
  if (earlier == attributes.externals.end()) {
    attributes.externals.push_back(std::move(external));
  } else {
    report(Code::InvalidAttribute, external.span, "`@external` is given twice for one target", "remove one of them")
        .related.push_back({locate(earlier->span), "first given here"});
  }
}

ast::Target Parser::parse_target() {
  const Token& opening = expect(LeftParen);
  ast::Target target = at_word("js") ? ast::Target::JavaScript : ast::Target::Erlang;
  if (at_word("js") || at_word("erl")) {
    report(Code::DeprecatedSyntax, advance().span, "the short names of targets are deprecated",
           concat("write `", spelling(target), "`"));
  } else {
    // The official targets select a program's declarations, and xo's own those of its runtime.
    target = static_cast<ast::Target>(
        parse_choice("target", std::span(target_names).first(options_.runtime_attributes ? 4 : 2)));
  }
  close(opening, RightParen);
  return target;
}

// Takes one of the words, and gives its index.
size_t Parser::parse_choice(std::string_view role, std::span<const std::string_view> choices) {
  std::string_view word = text(peek());
  auto found = std::ranges::find(choices, word);
  if (found == choices.end()) {
    if (!at(Name) && !at(UpperName)) expected(concat("the name of the ", role), suggest({}, choices));
    fail(Code::InvalidAttribute, peek().span, concat("unknown ", role, " `", word, "`"), suggest(word, choices));
  }
  advance();
  return found - choices.begin();
}

void Parser::check_placement(const WrittenAttributes& attributes, TokenKind keyword, bool is_public) {
  if (attributes.has_runtime_attribute && keyword != Fn) {
    report(Code::InvalidAttribute, *attributes.span, "only a function can have these attributes");
  }
  if ((attributes.values.built_in || attributes.values.boxed) && keyword != Type)
    report(Code::InvalidAttribute, *attributes.span, "only a type can be `@built_in` or `@boxed`");
  if (!attributes.values.externals.empty() && keyword != Fn && keyword != Type) {
    report(Code::InvalidAttribute, attributes.values.externals.front().span,
           "only a function or a custom type can be `@external`");
  }
  if (attributes.values.internal && !is_public && keyword != Import) {
    report(Code::InvalidAttribute, attributes.internal_span, "only a public declaration can be `@internal`",
           "remove the attribute, or add `pub`");
  }
}

}  // namespace xo::syntax

// The parser's entry point, and what all of its parts share: new nodes, the nesting limit, recovery and names.
#include "syntax/parser.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "syntax/grammar.hpp"
#include "syntax/literals.hpp"
#include "syntax/names.hpp"
#include "syntax/restrictions.hpp"

namespace xo::syntax {

using enum TokenKind;

ast::Module parse(Context& context, FileId file, ParseOptions options) {
  const std::string& text = context.sources[file].text();
  auto invalid = find_invalid_utf8(text);
  if (!invalid) return Parser(context, file, options).parse_module();

  auto offset = static_cast<uint32_t>(*invalid);
  Diagnostic& error =
      context.diagnostics.report(Code::InvalidUtf8, {file, {offset, offset + 1}}, "this file is not valid UTF-8");
  error.label = concat("the byte 0x", hexadecimal(static_cast<unsigned char>(text[offset]), 2), " starts no character");
  error.hint = "save the file with the UTF-8 encoding";
  return {.file = file, .dialect = options.dialect, .has_syntax_errors = true};
}

Parser::Parser(Context& context, FileId file, ParseOptions options)
    : Cursor(context, file, options.dialect),
      context_(context),
      options_(options),
      module_{.file = file, .dialect = options.dialect} {}

ast::Module Parser::parse_module() {
  while (!at(End)) {
    declaration_start_ = position();
    try {
      parse_top_level();
    } catch (const Abandoned&) {
      recover(declaration_start_);
    }
  }
  if (!is_xo()) restrict_constants(context_, module_);
  module_.functions.insert(module_.functions.begin(), std::move_iterator(members_.begin()),
                           std::move_iterator(members_.end()));
  return std::move(module_);
}

ast::ExprId Parser::add_expr(Span first, ExprNode&& node) {
  return module_.exprs.add({since(first), std::move(node)});
}

ast::PatternId Parser::add_pattern(Span first, PatternNode&& node) {
  return module_.patterns.add({since(first), std::move(node)});
}

ast::AnnotationId Parser::add_annotation(Span first, AnnotationNode&& node) {
  return module_.annotations.add({since(first), std::move(node)});
}

// Nesting

constexpr uint32_t unusual_nesting = 100;

// Recursing as far as the limit takes nearly all of a JavaScript engine's stack, so code that is plainly beyond it is
// refused before that. A level has at most two brackets.
void Parser::look_for_endless_nesting() {
  if (position() < nesting_checked_until_) return;
  int64_t open = 0;
  for (nesting_checked_until_ = position(); open >= 0; ++nesting_checked_until_) {
    const TokenKind kind = token_at(nesting_checked_until_).kind;
    if (kind == End) return;
    if (kind == LeftBrace || kind == LeftParen || kind == LeftSquare) ++open;
    if (kind == RightBrace || kind == RightParen || kind == RightSquare) --open;
    if (open > int64_t{2} * nesting_limit) reach_depth(nesting_limit + 1);
  }
}

Parser::Nested::Nested(Parser& parser) : parser_(parser), outer_deepest_(parser.deepest_) {
  if (parser.depth_ == unusual_nesting) parser.look_for_endless_nesting();
  parser.reach_depth(parser.depth_);
  ++parser.depth_;
}

Parser::Nested::~Nested() {
  --parser_.depth_;
  parser_.deepest_ = std::max(parser_.deepest_, outer_deepest_);
}

void Parser::reach_depth(uint32_t depth) {
  if (depth > nesting_limit) {
    fail(Code::NestingTooDeep, peek().span, concat("this is nested more than ", nesting_limit, " levels deep"),
         "give some of the inner parts names of their own");
  }
  deepest_ = depth;
}

// Recovery

bool Parser::at_declaration() const {
  return at(Pub) || at(Import) || at(Const) || at(Type) || at(Opaque) || at(At) || at(Fn, Name);
}

// Brackets cannot be trusted after an error, so layout decides: the next declaration starts a line, and is indented no
// more than the current one.
bool Parser::at_next_declaration() const {
  return at_declaration() && peek().starts_line && indentation(peek()) <= indentation(token_at(declaration_start_));
}

// Where a declaration could end, tells whether the next token was meant to be part of it.
bool Parser::continues_declaration() const {
  if (at(End) || at_declaration()) return false;
  return !peek().starts_line || indentation(peek()) > indentation(token_at(declaration_start_));
}

void Parser::recover(size_t failed_start) {
  module_.has_syntax_errors = true;
  in_constant_ = false;
  auto at_next_statement = [this] {
    bool is_statement = at(Let) || at(Assert) || at(Name) || at(If) || at(Case) || at(Echo);
    return is_xo() && is_statement && peek().starts_line && indentation(peek()) == 0;
  };
  while (!at(End) && (position() == failed_start || !(at_next_declaration() || at_next_statement()))) advance();
}

// Names, strings and comments

ast::Name Parser::take_name() {
  const Token& token = advance();
  return {context_.symbols.intern(text(token)), token.span};
}

// `kind` is Name or UpperName. `role` is such as "a function".
ast::Name Parser::expect_name(TokenKind kind, std::string_view role) {
  if (at(kind)) return take_name();
  if (is_keyword(peek().kind) && !at_next_declaration() && kind == Name) fail_reserved_word();
  if (!at(Name) && !at(UpperName) && !at(DiscardName)) expected(concat("the name of ", role));
  std::string_view written = text(peek());
  written.remove_prefix(std::min(written.size(), written.find_first_not_of('_')));
  std::string proper = kind == Name ? to_snake_case(written) : to_upper_camel_case(written);
  fail(Code::NameCase, peek().span,
       concat("the name of ", role, " must start with ", kind == Name ? "a lower-case" : "an upper-case", " letter"),
       proper.empty() ? "" : concat("try `", proper, "`"));
}

// The case of a name is checked only where it is introduced, so a bad one is reported once.
ast::Name Parser::declare_name(TokenKind kind, std::string_view role) {
  ast::Name name = expect_name(kind, role);
  check_case(name, role);
  return name;
}

void Parser::check_case(ast::Name name, std::string_view role) {
  std::string_view written = text(name.span);
  bool is_upper_name = is_upper(written.front());
  if (is_upper_name ? is_upper_camel_case(written) : is_snake_case(written)) return;
  report(Code::NameCase, name.span,
         concat("the name of ", role, " must be in ", is_upper_name ? "UpperCamelCase" : "snake_case"),
         concat("try `", is_upper_name ? to_upper_camel_case(written) : to_snake_case(written), "`"));
}

std::string Parser::expect_string() {
  return read_string(context_, locate(expect(String).span));
}

// The `///` comments before the tokens from `first` to `last`. They are read from the gaps between those tokens, so
// that the lexer need not keep any comment.
std::string Parser::documentation(size_t first, size_t last) {
  std::string lines;
  Span span;
  for (size_t index = first; index <= last; ++index) {
    uint32_t gap_begin = index == 0 ? 0 : token_at(index - 1).span.end;
    std::string_view gap = text(Span{gap_begin, token_at(index).span.begin});
    for (size_t at = gap.find("//"); at != std::string_view::npos; at = gap.find("//", at)) {
      std::string_view comment = gap.substr(at, gap.find('\n', at) - at);
      auto begin = static_cast<uint32_t>(gap_begin + at);
      at += comment.size();
      if (comment.starts_with("////")) continue;
      if (comment.starts_with("///")) {
        span = {lines.empty() ? begin : span.begin, static_cast<uint32_t>(gap_begin + at)};
        append(lines, comment.substr(3), '\n');
      } else if (!lines.empty()) {
        report(Code::DetachedDocComment, span, "an ordinary comment cuts this documentation off from its declaration",
               "move the `//` comment above it, or start that with `///` too");
        lines.clear();
      }
    }
  }
  return lines;
}

}  // namespace xo::syntax

// Finds the call around the cursor from the tokens, since a call that is being typed seldom parses.
#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "project/paths.hpp"
#include "query/live_project.hpp"
#include "query/mentions.hpp"
#include "query/repair.hpp"
#include "syntax/lexer.hpp"

namespace xo::query {
namespace {

using syntax::TokenKind;

struct OpenCall {
  // The last name of the callee.
  Span callee;
  bool is_piped = false;
  // That of each argument so far, or nothing.
  std::vector<std::string_view> labels;
};

int nesting_of(TokenKind kind) {
  using enum syntax::TokenKind;
  if (kind == LeftParen || kind == LeftSquare || kind == LeftBrace || kind == LeftBits) return 1;
  return kind == RightParen || kind == RightSquare || kind == RightBrace || kind == RightBits ? -1 : 0;
}

// The last of the tokens is the last before the cursor. A block, such as a lambda's body, ends the search.
std::optional<OpenCall> open_call(const SourceFile& source, std::span<const syntax::Token> tokens) {
  OpenCall call;
  const auto kind_at = [&](size_t index) { return index < tokens.size() ? tokens[index].kind : TokenKind::End; };
  int depth = 0;
  for (size_t index = tokens.size(); index-- > 0;) {
    depth -= nesting_of(kind_at(index));
    if (depth > 0 || (depth == 0 && kind_at(index) != TokenKind::Comma)) continue;
    const bool has_label = kind_at(index + 1) == TokenKind::Name && kind_at(index + 2) == TokenKind::Colon;
    call.labels.insert(call.labels.begin(), has_label ? source.slice(tokens[index + 1].span) : "");
    if (depth == 0) continue;
    if (kind_at(index) == TokenKind::LeftBrace) break;
    const bool is_named = kind_at(index - 1) == TokenKind::Name || kind_at(index - 1) == TokenKind::UpperName;
    if (kind_at(index) == TokenKind::LeftParen && is_named && kind_at(index - 2) != TokenKind::Fn) {
      call.callee = tokens[index - 1].span;
      call.is_piped = kind_at(index - (kind_at(index - 2) == TokenKind::Dot ? 4 : 2)) == TokenKind::Pipe;
      return call;
    }
    depth = 0;
    call.labels.clear();
  }
  return std::nullopt;
}

std::vector<Span> parameters_in(const std::string& signature) {
  std::vector<Span> parameters;
  int depth = 0;
  uint32_t begin = 0;
  for (const syntax::Token& token : syntax::tokenize(SourceFile("", signature), ast::Dialect::Gleam)) {
    const bool ends_one = depth == 1 && (token.kind == TokenKind::Comma || token.kind == TokenKind::RightParen);
    if (ends_one && begin < token.span.begin) parameters.push_back({begin, token.span.begin});
    if (ends_one && token.kind == TokenKind::RightParen) break;
    if (ends_one || depth == 0) begin = token.span.end + (ends_one ? 1 : 0);
    depth += nesting_of(token.kind);
  }
  return parameters;
}

// An argument without a label takes the first parameter that no label has taken.
size_t active_parameter(const Signature& signature, const OpenCall& call) {
  size_t before = std::ranges::count(call.labels, "") - 1 + (call.is_piped ? 1 : 0);
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const std::string_view written = std::string_view(signature.text).substr(signature.parameters[index].begin);
    const std::string_view label = written.substr(0, written.find_first_of(" :"));
    if (label == call.labels.back()) return index;
    if (call.labels.back().empty() && !std::ranges::contains(call.labels, label) && before-- == 0) return index;
  }
  return signature.parameters.size();
}

}  // namespace

std::optional<Signature> signature(const Request& request) {
  std::expected<std::string, ReadError> text = request.project.files().read(request.path);
  if (!text) return std::nullopt;
  const SourceFile source(request.path, std::move(*text));
  const ast::Dialect dialect = project::dialect_of(request.path).value_or(ast::Dialect::Gleam);
  const uint32_t offset = offset_of(source, request.position);
  const std::vector<syntax::Token> tokens = syntax::tokenize(source, dialect);
  const auto after = std::ranges::find_if(
      tokens, [&](const syntax::Token& token) { return token.span.begin >= offset || token.kind == TokenKind::End; });
  const std::optional<OpenCall> call = open_call(source, {tokens.begin(), after});
  if (!call) return std::nullopt;

  const auto callee_in = [&](std::optional<Analysis> analysis) -> Description {
    if (!analysis) return {};
    analysis->offset = call->callee.begin;
    const std::optional<Mention> mention = mention_at_cursor(*analysis);
    return mention ? describe(*analysis, mention->entity, mention->type) : Description();
  };
  Description callee = callee_in(request.project.view(request.path));
  if (callee.signature.empty())
    callee = callee_in(request.project.view(request.path, repair(source, dialect, word_at(source.text(), offset))));
  if (!callee.signature.contains('(')) return std::nullopt;
  Signature found{callee.signature, callee.documentation, parameters_in(callee.signature)};
  found.active = active_parameter(found, *call);
  return found;
}

}  // namespace xo::query

// Decides from the tokens what is being typed, and then asks a repaired program what could stand there.
#include <algorithm>
#include <span>
#include <utility>

#include "query/candidates.hpp"
#include "query/live_project.hpp"
#include "query/repair.hpp"
#include "syntax/lexer.hpp"

namespace xo::query {
namespace {

using enum syntax::TokenKind;
using syntax::Token;

// The first token of the path, if the last tokens are `import a/b/name`.
const Token* start_of_import_path(std::span<const Token> tokens) {
  size_t first = tokens.size() - 1;
  while (first >= 2 && tokens[first - 1].kind == Divide && tokens[first - 2].kind == Name) first -= 2;
  return first > 0 && tokens[first - 1].kind == Import ? &tokens[first] : nullptr;
}

// After one of these, a lower-case name is a new one.
bool introduces_name(const SourceFile& source, const Token& token) {
  return token.kind == Let || token.kind == Fn || token.kind == Const || token.kind == As || token.kind == Use ||
         source.slice(token.span) == "mut";
}

}  // namespace

Completions completions(const Request& request, const std::vector<std::string>& modules) {
  std::expected<std::string, ReadError> text = request.project.files().read(request.path);
  if (!text) return {request.position};
  const SourceFile original(request.path, std::move(*text));
  const ast::Dialect dialect = request.path.ends_with(".xo") ? ast::Dialect::Xo : ast::Dialect::Gleam;
  const Span word = word_at(original.text(), offset_of(original, request.position));
  const Position begin = original.position(word.begin);
  if (word.begin < word.end && syntax::is_digit(original.text()[word.begin])) return {begin};

  const SourceFile repaired(request.path, repair(original, dialect, word));
  const std::vector<Token> all = syntax::tokenize(repaired, dialect);
  const auto name = std::ranges::find(all, word.begin, [](const Token& token) { return token.span.begin; });
  // No token starts inside a comment or a string.
  if (name == all.end()) return {begin};
  const std::span<const Token> tokens(all.begin(), name + 1);
  if (const Token* path = start_of_import_path(tokens)) {
    Completions found{repaired.position(path->span.begin)};
    for (std::string& module : request.project.importable_modules(request.path, modules))
      found.items.push_back({std::move(module), Kind::Module});
    return found;
  }

  std::optional<std::string_view> qualifier;
  if (tokens.size() >= 2 && name->kind == Name && introduces_name(repaired, name[-1])) return {begin};
  if (tokens.size() >= 2 && name[-1].kind == Float && name[-1].span.end == word.begin) return {begin};
  if (tokens.size() >= 3 && name[-1].kind == Dot) {
    const bool is_lone_name = name[-2].kind == Name && (tokens.size() == 3 || name[-3].kind != Dot);
    qualifier = is_lone_name ? repaired.slice(name[-2].span) : "";
  }
  std::optional<Analysis> analysis = request.project.view(request.path, repaired.text());
  if (!analysis) return {begin};
  analysis->offset = word.begin;
  return {begin, candidates(*analysis, qualifier, word.begin < word.end)};
}

}  // namespace xo::query

// Decides from the tokens what is being typed, and then asks a repaired program what could stand there.
#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "project/locate.hpp"
#include "project/paths.hpp"
#include "query/analysis.hpp"
#include "query/candidates.hpp"
#include "query/repair.hpp"
#include "syntax/lexer.hpp"

namespace xo::query {
namespace {

using enum syntax::TokenKind;
using syntax::Token;

// The same files, but for one.
class Overlay final : public FileSystem {
 public:
  Overlay(const FileSystem& files, const std::string& path, const std::string& text)
      : files_(files), path_(path), text_(text) {}

  std::expected<std::string, ReadError> read(const std::string& path) const override {
    return path == path_ ? text_ : files_.read(path);
  }
  std::expected<std::vector<std::string>, ReadError> list(const std::string& directory) const override {
    return files_.list(directory);
  }

 private:
  const FileSystem& files_;
  const std::string& path_;
  const std::string& text_;
};

Span word_at(std::string_view text, uint32_t offset) {
  const auto is_in_name = [](char character) {
    return syntax::is_lower(character) || syntax::is_upper(character) || syntax::is_digit(character) ||
           character == '_';
  };
  Span word{offset, offset};
  while (word.begin > 0 && is_in_name(text[word.begin - 1])) --word.begin;
  while (word.end < text.size() && is_in_name(text[word.end])) ++word.end;
  return word;
}

// The first token of the path, if the last tokens are `import a/b/name`.
const Token* start_of_import_path(std::span<const Token> tokens) {
  size_t first = tokens.size() - 1;
  while (first >= 2 && tokens[first - 1].kind == Divide && tokens[first - 2].kind == Name) first -= 2;
  return first > 0 && tokens[first - 1].kind == Import ? &tokens[first] : nullptr;
}

std::vector<std::string> modules_of_project(const Request& request) {
  Context scratch;
  const auto workspace = project::Workspace::open(scratch, request.files, *request.program.directory);
  std::vector<std::string> names;
  if (!workspace) return names;
  for (const auto& [name, places] : workspace->files()) {
    const project::ListedFile& file = places.back();
    if (name.ends_with(project::polyfill_suffix) || workspace->path_of(file) == request.path) continue;
    if (file.is_own() || !workspace->is_internal(name, file)) names.push_back(name);
  }
  return names;
}

std::vector<Completion> importable_modules(const Request& request, const std::vector<std::string>& others) {
  std::vector<Completion> items;
  std::set<std::string> seen;
  const auto add = [&](const auto& names) {
    for (const std::string_view name : names) {
      if (seen.emplace(name).second) items.push_back({std::string(name), Kind::Module});
    }
  };
  if (request.program.directory) add(modules_of_project(request));
  add(others);
  add(project::standard_modules());
  return items;
}

// After one of these, a lower-case name is a new one.
bool introduces_name(const SourceFile& source, const Token& token) {
  return token.kind == Let || token.kind == Fn || token.kind == Const || token.kind == As || token.kind == Use ||
         source.slice(token.span) == "mut";
}

}  // namespace

Completions completions(const Request& request, const std::vector<std::string>& modules) {
  std::expected<std::string, ReadError> text = request.files.read(request.path);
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
    return {repaired.position(path->span.begin), importable_modules(request, modules)};
  }

  std::optional<std::string_view> qualifier;
  if (tokens.size() >= 2 && name->kind == Name && introduces_name(repaired, name[-1])) return {begin};
  if (tokens.size() >= 2 && name[-1].kind == Float && name[-1].span.end == word.begin) return {begin};
  if (tokens.size() >= 3 && name[-1].kind == Dot) {
    const bool is_lone_name = name[-2].kind == Name && (tokens.size() == 3 || name[-3].kind != Dot);
    qualifier = is_lone_name ? repaired.slice(name[-2].span) : "";
  }
  const Overlay files(request.files, request.path, repaired.text());
  const auto analysis = Analysis::of({files, request.program, request.path, begin});
  return {begin, analysis ? candidates(*analysis, qualifier, word.begin < word.end) : std::vector<Completion>()};
}

}  // namespace xo::query

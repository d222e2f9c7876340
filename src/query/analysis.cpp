#include "query/analysis.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "query/live_project.hpp"
#include "syntax/token.hpp"

namespace xo::query {

uint32_t offset_of(const SourceFile& source, Position position) {
  const auto size = static_cast<uint32_t>(source.text().size());
  if (position.line > source.line_of(size)) return size;
  auto [offset, end] = source.line_span(std::max(position.line, 1U));
  for (uint32_t column = 1; column < position.column && offset < end; ++column) {
    offset += first_character(source.slice({offset, end})).size;
  }
  return offset;
}

Range range_in(const SourceFile& source, Span span) {
  return {source.path(), source.position(span.begin), source.position(span.end)};
}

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

std::vector<ast::Constraint> constraints_in(const ast::Module& syntax) {
  std::vector<ast::Constraint> all;
  for (const ast::Function& function : syntax.functions) all.append_range(function.constraints);
  for (const ast::Impl& impl : syntax.impls) {
    all.push_back(impl.head);
    all.append_range(impl.constraints);
  }
  return all;
}

std::optional<Analysis> Analysis::of(const Request& request) {
  std::optional<Analysis> analysis = request.project.view(request.path);
  if (analysis) analysis->offset = offset_of(analysis->source(), request.position);
  return analysis;
}

ModuleId Analysis::imported_as(Symbol name) const {
  const std::vector<ast::Import>& imports = syntax().imports;
  for (size_t index = 0; index < imports.size(); ++index) {
    if (imports[index].local_name.symbol == name) return project.modules[module].imports[index];
  }
  return {};
}

}  // namespace xo::query

#include "query/analysis.hpp"

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"

namespace xo::query {
namespace {

// Null unless the entry reaches the file that is asked about.
std::unique_ptr<Analysis> load(const Request& request, const project::LoadRequest& from) {
  auto analysis = std::make_unique<Analysis>();
  std::optional<project::Project> project = project::load(analysis->context, request.files, from);
  if (!project) return nullptr;
  analysis->project = std::move(*project);
  for (const ModuleId module : analysis->project.modules.ids()) {
    const SourceFile& source = analysis->context.sources[analysis->project.modules[module].syntax.file];
    if (source.path() != request.path) continue;
    analysis->module = module;
    analysis->offset = offset_of(source, request.position);
    return analysis;
  }
  return nullptr;
}

}  // namespace

uint32_t offset_of(const SourceFile& source, Position position) {
  const auto size = static_cast<uint32_t>(source.text().size());
  if (position.line > source.line_of(size)) return size;
  auto [offset, end] = source.line_span(std::max(position.line, 1U));
  for (uint32_t column = 1; column < position.column && offset < end; ++column) {
    offset += first_character(source.slice({offset, end})).size;
  }
  return offset;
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

std::unique_ptr<Analysis> Analysis::of(const Request& request) {
  project::LoadRequest from = request.program;
  std::unique_ptr<Analysis> analysis = load(request, from);
  if (!analysis) {
    // Nothing imports the file yet, so it is its own entry, with the imports that it would have.
    if (!from.directory)
      from.search_path.insert(from.search_path.begin(), from.entry_path.substr(0, from.entry_path.rfind('/') + 1));
    from.entry_path = request.path;
    analysis = load(request, from);
  }
  if (analysis) analysis->checker.check_new_modules();
  return analysis;
}

ModuleId Analysis::imported_as(Symbol name) const {
  const std::vector<ast::Import>& imports = syntax().imports;
  for (size_t index = 0; index < imports.size(); ++index) {
    if (imports[index].local_name.symbol == name) return project.modules[module].imports[index];
  }
  return {};
}

Range Analysis::range(Location location) const {
  const SourceFile& source = context.sources[location.file];
  return {source.path(), source.position(location.span.begin), source.position(location.span.end)};
}

}  // namespace xo::query

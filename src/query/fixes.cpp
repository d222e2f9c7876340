// Quick fixes: a missing import, the missing patterns of a `case`, and the skeleton of a polyfill.
#include <algorithm>

#include "base/text.hpp"
#include "project/paths.hpp"
#include "query/live_project.hpp"
#include "query/mentions.hpp"

namespace xo::query {
namespace {

class Fixer {
 public:
  Fixer(const Request& request, const Analysis& analysis, std::vector<std::string> importable)
      : request_(request), analysis_(analysis), source_(analysis.source()), importable_(std::move(importable)) {}

  void mend(const Problem& problem) {
    const Span span{offset_of(source_, problem.range.begin), offset_of(source_, problem.range.end)};
    const size_t before = fixes.size();
    switch (problem.diagnostic.code) {
      case Code::ModuleNotImported: import_module(source_.slice(span)); break;
      case Code::UnknownType: import_name(source_.slice(span), true); break;
      case Code::UnknownConstructor: import_name(source_.slice(span), false); break;
      case Code::InexhaustiveCase: add_patterns(span.begin, problem.diagnostic.missing); break;
      default: break;
    }
    for (Fix& fix : std::span(fixes).subspan(before)) fix.problem = &problem;
  }

  // For a function without a body, where it is declared or used.
  void write_polyfill() {
    const std::optional<Mention> mention = mention_at_cursor(analysis_);
    const auto* id = mention ? std::get_if<check::FunctionId>(&mention->entity) : nullptr;
    if (id == nullptr) return;
    const check::Function& function = analysis_.program.functions[*id];
    const project::Module& home = analysis_.project.modules[function.module];
    const ast::Function& written = home.syntax.functions[function.index];
    if (written.body || written.owner != ast::Owner::Module || function.replacement ||
        home.origin == project::Origin::Runtime)
      return;
    const std::string path = polyfill_path(function.module);
    const SourceFile existing(path, request_.project.files().read(path).value_or(""));
    const auto end = static_cast<uint32_t>(existing.text().size());
    std::string_view gap = existing.text().ends_with('\n') ? "\n" : "\n\n";
    if (end == 0) gap = "";
    const std::string_view head = analysis_.source_of(function.module).slice(written.span);
    fixes.push_back({concat("Write a polyfill of `", analysis_.text(written.name.symbol), '`'),
                     {{range_in(existing, {end, end}), concat(gap, head, " {\n  todo\n}\n")}}});
  }

  std::vector<Fix> fixes;

 private:
  Edit insertion(uint32_t offset, std::string text) const {
    return {range_in(source_, {offset, offset}), std::move(text)};
  }

  // Among the others, where the formatter would put it.
  Edit new_import(std::string_view module, std::string_view names) const {
    const std::string line = concat("import ", module, names);
    const std::vector<ast::Import>& imports = analysis_.syntax().imports;
    for (const ast::Import& import : imports) {
      if (analysis_.text(import.path.symbol) > module && !import.target)
        return insertion(import.span.begin, line + '\n');
    }
    if (!imports.empty())
      return insertion(source_.line_span(source_.line_of(imports.back().span.end)).end, '\n' + line);
    uint32_t offset = 0;
    for (std::string_view rest = source_.text();
         rest.starts_with("////") || rest.starts_with("#!") || rest.starts_with('\n');) {
      const size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
      offset += static_cast<uint32_t>(length);
      rest.remove_prefix(length);
    }
    return insertion(offset, line + "\n\n");
  }

  void import_module(std::string_view name) {
    for (const std::string& module : importable_) {
      if (project::last_part(module) == name)
        fixes.push_back({concat("Import `", module, '`'), {new_import(module, "")}});
    }
  }

  Edit imported_name(std::string_view module, const std::string& name) const {
    for (const ast::Import& import : analysis_.syntax().imports) {
      if (analysis_.text(import.path.symbol) != module) continue;
      const size_t brace = source_.slice(import.span).find('{');
      if (brace == std::string_view::npos) return insertion(import.path.span.end, concat(".{", name, '}'));
      if (import.names.empty()) return insertion(import.span.begin + static_cast<uint32_t>(brace) + 1, name);
      const ast::ImportedName& last = import.names.back();
      return insertion((last.alias ? last.alias : last.name).span.end, ", " + name);
    }
    return new_import(module, concat(".{", name, '}'));
  }

  // From the modules that the program already has.
  void import_name(std::string_view name, bool is_type) {
    const Symbol symbol = analysis_.context.symbols.find(name);
    for (const ModuleId id : analysis_.project.modules.ids()) {
      const std::string_view module = analysis_.text(analysis_.project.modules[id].name);
      const check::Namespace& names = analysis_.environment().namespaces[id];
      const check::Declared* found = names.values.find(symbol);
      if (is_type) found = names.types.find(symbol);
      if (found == nullptr || !found->is_public || found->is_imported || analysis_.project.modules[id].is_withdrawn ||
          !std::ranges::contains(importable_, module))
        continue;
      fixes.push_back({concat("Import `", name, "` from `", module, '`'),
                       {imported_name(module, concat(is_type ? "type " : "", name))}});
    }
  }

  void add_patterns(uint32_t begin, const std::vector<std::string>& patterns) {
    for (const ast::Expr& expr : analysis_.syntax().exprs) {
      if (expr.span.begin != begin || !std::holds_alternative<ast::Case>(expr.node)) continue;
      const std::string_view line = source_.slice(source_.line_span(source_.line_of(begin)));
      const std::string_view indent = line.substr(0, line.find_first_not_of(" \t"));
      const uint32_t brace = expr.span.end - 1;
      const auto blank = static_cast<uint32_t>(source_.text().find_last_not_of(" \t\n", brace - 1) + 1);
      const auto clause = [&](const std::string& pattern) { return concat('\n', indent, "  ", pattern, " -> todo"); };
      fixes.push_back({"Add the missing patterns",
                       {{range_in(source_, {blank, brace}), concat(join(patterns, "", clause), '\n', indent)}}});
    }
  }

  // The user's own, if the module has one.
  std::string polyfill_path(ModuleId id) const {
    const project::Module& module = analysis_.project.modules[id];
    for (const ModuleId polyfill : module.polyfills) {
      if (analysis_.project.modules[polyfill].origin == project::Origin::User)
        return analysis_.source_of(polyfill).path();
    }
    const std::string stem =
        analysis_.project.directory
            ? concat(*analysis_.project.directory, project::polyfill_folder, analysis_.text(module.name))
            : std::string(project::without_extension(analysis_.source_of(id).path()));
    return concat(stem, project::polyfill_suffix, module.syntax.dialect == ast::Dialect::Xo ? ".xo" : ".gleam");
  }

  const Request& request_;
  const Analysis& analysis_;
  const SourceFile& source_;
  std::vector<std::string> importable_;
};

}  // namespace

std::vector<Fix> fixes(const Request& request, Position end, const std::vector<std::string>& modules) {
  const std::optional<Analysis> analysis = Analysis::of(request);
  if (!analysis) return {};
  Fixer fixer(request, *analysis, request.project.importable_modules(request.path, modules));
  for (const Problem& problem : request.project.problems_of(request.path)) {
    if (problem.range.begin.line <= end.line && request.position.line <= problem.range.end.line) fixer.mend(problem);
  }
  fixer.write_polyfill();
  return std::move(fixer.fixes);
}

}  // namespace xo::query

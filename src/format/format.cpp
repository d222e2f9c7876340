// Nothing is given out unless it has been read again, and found to have the same meaning and the same comments.
#include "format/format.hpp"

#include <algorithm>

#include "format/essence.hpp"
#include "format/printer.hpp"
#include "syntax/literals.hpp"
#include "syntax/parser.hpp"

namespace xo::format {
namespace {

// Layout depends a little on the lines as they were written, so one's own output may be laid out differently.
constexpr int most_rounds = 5;

// The parser reports these, but to Gleam's formatter they are no faults of syntax.
bool is_well_formed(const Context& context, const Diagnostic& diagnostic) {
  const std::string_view text = context.sources[diagnostic.location.file].slice(diagnostic.location.span);
  return diagnostic.code == Code::NameCase ||
         (diagnostic.code == Code::NotAllowedInConstant && text.starts_with("todo")) ||
         (diagnostic.code == Code::InvalidNumber && diagnostic.message == syntax::float_too_large);
}

std::optional<ast::Module> read_module(Context& context, FileId file, ast::Dialect dialect) {
  Diagnostics earlier = std::exchange(context.diagnostics, {});
  ast::Module module = syntax::parse(context, file, {dialect, true});
  const Diagnostics found = std::exchange(context.diagnostics, std::move(earlier));
  const auto is_fault = [&](const Diagnostic& diagnostic) {
    return severity_of(diagnostic.code) != Severity::Warning &&
           (module.has_syntax_errors || !is_well_formed(context, diagnostic));
  };
  if (std::ranges::none_of(found.all(), is_fault)) return module;
  for (const Diagnostic& diagnostic : found.all()) {
    if (is_fault(diagnostic)) context.diagnostics.report(diagnostic.code, {}, {}) = diagnostic;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> format(Context& context, FileId file, ast::Dialect dialect, Release release) {
  const SourceFile& original = context.sources[file];
  std::optional<ast::Module> module = read_module(context, file, dialect);
  if (!module) return std::nullopt;
  std::string text = Printer(original, *module, release).print();
  if (text == original.text()) return text;

  const std::string essence = essence_of(context, *module);
  for (int round = 0; round < most_rounds; ++round) {
    Context scratch;
    const FileId draft = scratch.sources.add(original.path(), text);
    module = read_module(scratch, draft, dialect);
    if (!module || essence_of(scratch, *module) != essence) break;
    std::string again = Printer(scratch.sources[draft], *module, release).print();
    if (again == text) return text;
    text = std::move(again);
  }
  context.diagnostics.report(Code::CannotFormat, {file, {}}, "formatting would change what this file means").hint =
      "it is left as it is; this is a bug in xo, so please report it with the file";
  return std::nullopt;
}

}  // namespace xo::format

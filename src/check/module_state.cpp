#include "check/module_state.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace xo::check {
namespace {

constexpr size_t type_text_limit = 400;
// A suggestion looks at every name in scope, which must not make a file full of errors quadratic.
constexpr size_t errors_with_suggestions = 100;

}  // namespace

std::string count_of(size_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

ModuleState::ModuleState(Environment& environment, ModuleId id)
    : environment(environment),
      program(environment.program),
      types(program.types),
      id(id),
      module(environment.project.modules[id]),
      syntax(module.syntax),
      typed(program.modules[id]),
      wants_warnings(module.origin == project::Origin::User && !module.is_entry),
      names(environment.namespaces[id]),
      outer(module.is_entry ? environment.session : environment.prelude),
      has_unchecked_code(syntax.has_syntax_errors) {
  names.module_name = module.name;
  names.is_incomplete = syntax.has_syntax_errors;

  typed.expr_types.resize(syntax.exprs.size());
  typed.references.resize(syntax.exprs.size());
  typed.argument_orders.resize(syntax.exprs.size());
  typed.pattern_types.resize(syntax.patterns.size());
  typed.pattern_references.resize(syntax.patterns.size());
  typed.pattern_orders.resize(syntax.patterns.size());
  typed.segments.resize(syntax.segments.size());
  typed.statements = syntax.statements;
}

std::string ModuleState::quote(Symbol symbol) const {
  return concat('`', text(symbol), '`');
}

std::string ModuleState::quote(TypeId type) const {
  return concat('`', printer().print(type), '`');
}

TypePrinter ModuleState::printer() const {
  return {environment.context, environment.project, program, id, type_text_limit};
}

TypePrinter ModuleState::printer(TypeId expected, TypeId found) const {
  TypePrinter shared = printer();
  shared.reserve_names(found);
  shared.reserve_names(expected);
  return shared;
}

ast::ExprId ModuleState::last_statement(std::span<const ast::ExprId> statements) const {
  const auto use = std::ranges::find_if(statements, [&](ast::ExprId each) { return as<ast::Use>(each) != nullptr; });
  if (use != statements.end()) return *use;
  const auto last =
      std::ranges::find_last_if(statements, [&](ast::ExprId each) { return as<ast::LocalFunction>(each) == nullptr; });
  return last.empty() ? statements.back() : last.front();
}

ast::ExprId ModuleState::last_statement(ast::ExprId expr) const {
  const auto* block = as<ast::Block>(expr);
  return block == nullptr || block->statements.empty() ? expr : last_statement(block->statements);
}

bool ModuleState::sees_inside(DefinitionId definition) const {
  const DefinitionDetails& details = environment.definitions[definition];
  const ModuleId home = program.definitions[definition].module;
  if (home && module.is_entry && environment.project.modules[home].is_entry) return true;
  return home == id || (home && home == module.subject) || (details.is_public && !details.is_opaque);
}

bool ModuleState::is_mutable(const Reference& reference) const {
  if (const auto* local = std::get_if<LocalId>(&reference)) return typed.locals[*local].is_mutable;
  const auto* global = std::get_if<GlobalId>(&reference);
  return global != nullptr && program.globals[*global].is_mutable;
}

TypeId ModuleState::field_type(TypeId record, const Field& field) const {
  return environment.field_type(record, {field.label, as_seen(field.type)});
}

Diagnostic& ModuleState::report(Code code, Span span, std::string message) {
  if (severity_of(code) != Severity::Warning) ++error_count;
  return diagnostics.emplace_back(
      Diagnostic{.code = code, .location = {syntax.file, span}, .message = std::move(message)});
}

void ModuleState::relate(Diagnostic& diagnostic, Span span, std::string label) const {
  diagnostic.related.push_back({{syntax.file, span}, std::move(label)});
}

void ModuleState::report_duplicate(Code code, Symbol name, std::string_view what, Span first, Span second) {
  Diagnostic& error = report(code, second, concat(quote(name), " is ", what, " twice"));
  relate(error, first, concat("also ", what, " here"));
}

bool ModuleState::suggest(Diagnostic& diagnostic, Symbol name, std::span<const Symbol> candidates) const {
  if (error_count > errors_with_suggestions) return false;
  std::vector<std::string_view> texts;
  for (const Symbol candidate : candidates) {
    if (candidate) texts.push_back(text(candidate));
  }
  const std::optional<std::string_view> best = closest(text(name), texts);
  if (best) diagnostic.hint = concat("did you mean `", *best, "`?");
  return best.has_value();
}

Diagnostic* ModuleState::require(TypeId expected, TypeId found, Span span) {
  const Unified result = types.unify(expected, found);
  return result == Unified::Yes ? nullptr : &report_mismatch(result, expected, found, span);
}

void ModuleState::report_unknown_subject(Span span, std::string_view action) {
  report(Code::TypeNotKnown, span, concat("cannot ", action, " this value, as its type is not known yet")).hint =
      "add a type annotation where it is bound";
}

void ModuleState::flush() {
  std::multimap<uint32_t, Diagnostic*> by_position;
  for (Diagnostic& each : diagnostics) by_position.emplace(each.location.span.begin, &each);
  for (const auto& [position, found] : by_position) {
    Diagnostic& diagnostic = *found;
    if (!wants_warnings && severity_of(diagnostic.code) == Severity::Warning) continue;
    Diagnostic& reported = environment.context.diagnostics.report(diagnostic.code, diagnostic.location, {});
    reported = std::move(diagnostic);
  }
  diagnostics.clear();
}

}  // namespace xo::check

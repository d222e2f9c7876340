#include "check/module_state.hpp"

#include <algorithm>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace xo::check {
namespace {

constexpr size_t type_text_limit = 400;
// Longer types get a line each.
constexpr size_t inline_types_limit = 60;
// A suggestion looks at every name in scope, which must not make a file full of errors quadratic.
constexpr size_t errors_with_suggestions = 100;

bool is_rigid(const Types& types, TypeId type) {
  return types.kind(types.resolve(type)) == TypeKind::Variable && !types.is_unknown(type) &&
         !types.definition(types.resolve(type));
}

// Whether both are number types, and one of them is sized.
bool mixes_widths(const Types& types, TypeId left, TypeId right) {
  const std::optional<uint32_t> one = prelude::number_format(types.definition(types.resolve(left)));
  const std::optional<uint32_t> other = prelude::number_format(types.definition(types.resolve(right)));
  return one && other && std::max(*one, *other) >= first_sized_format;
}

// The fix for a value that is one step from what is wanted.
std::string mismatch_hint(Types& types, TypeId expected, TypeId found) {
  expected = types.resolve(expected);
  found = types.resolve(found);
  const std::span<const TypeId> wanted = types.arguments(expected);
  const std::span<const TypeId> given = types.arguments(found);
  if (types.is(expected, prelude::result_type)) {
    if (types.same(wanted[0], found)) return "wrap it in `Ok`";
    if (types.same(wanted[1], found)) return "wrap it in `Error`";
  }
  if (types.is(found, prelude::result_type) && types.same(given[0], expected)) {
    return "take the value out of the result, with `case` or `result.try`";
  }
  if (types.kind(found) == TypeKind::Function && types.same(given.back(), expected)) {
    return "this is a function: call it to get its result";
  }
  if (types.is(found, prelude::int_type)) {
    if (types.is(expected, prelude::float_type)) return "`int.to_float` converts an Int; a Float literal has a `.`";
    if (types.is(expected, prelude::string_type)) return "`int.to_string` converts an Int";
  }
  if (types.is(found, prelude::float_type)) {
    if (types.is(expected, prelude::int_type)) return "`float.round` and `float.truncate` convert a Float";
    if (types.is(expected, prelude::string_type)) return "`float.to_string` converts a Float";
  }
  return {};
}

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
      wants_warnings(module.origin == project::Origin::User && !module.is_entry()),
      names(environment.namespaces[id]),
      outer(module.is_entry() ? environment.session : environment.prelude),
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
  if (home && module.is_entry() && environment.project.modules[home].is_entry()) return true;
  return home == id || (home && home == module.subject) || (details.is_public && !details.is_opaque);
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

Diagnostic& ModuleState::report_mismatch(Unified failure, TypeId expected, TypeId found, Span span) {
  TypePrinter names_in_message = printer();
  names_in_message.reserve_names(found);
  const std::string wanted = names_in_message.print(expected);
  const std::string given = names_in_message.print(found);
  if (failure == Unified::Infinite) {
    Diagnostic& error = report(Code::InfiniteType, span, "the type of this value would have to contain itself");
    error.notes.push_back(concat("It would have to be both `", wanted, "` and `", given, "`."));
    error.hint = "only a custom type can be recursive";
    return error;
  }
  if (failure == Unified::GenericGlobal) {
    Diagnostic& error = report(Code::GenericGlobal, span, "a module variable cannot hold values of a generic type");
    error.notes.push_back(concat("This would make `", wanted, "` the same type as `", given, "`."));
    return error;
  }
  if (mixes_widths(types, expected, found)) {
    Diagnostic& error = report(Code::MixedWidths, span, "these are different number types");
    error.label = concat("expected `", wanted, "`, found `", given, '`');
    error.hint =
        is_xo() ? concat("convert it with `", wanted, "(...)`") : "only an `.xo` file can convert between them";
    return error;
  }
  Diagnostic& error = report(Code::TypeMismatch, span, "type mismatch");
  if (types.is_any_number(expected) && given.size() <= inline_types_limit) {
    error.label = concat("expected a number, found `", given, '`');
  } else if (wanted.size() + given.size() <= inline_types_limit) {
    error.label = concat("expected `", wanted, "`, found `", given, '`');
  } else {
    error.notes.push_back(concat("expected: ", wanted, "\n   found: ", given));
  }
  if (is_rigid(types, expected) || is_rigid(types, found)) {
    error.notes.push_back(concat("The type variable `", is_rigid(types, expected) ? wanted : given,
                                 "` stands for any type that a caller chooses, so it matches only itself."));
  }
  error.hint = mismatch_hint(types, expected, found);
  return error;
}

void ModuleState::report_unknown_subject(Span span, std::string_view action) {
  report(Code::TypeNotKnown, span, concat("cannot ", action, " this value, as its type is not known yet")).hint =
      "add a type annotation where it is bound";
}

void ModuleState::flush() {
  std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& each) { return each.location.span.begin; });
  for (Diagnostic& diagnostic : diagnostics) {
    if (!wants_warnings && severity_of(diagnostic.code) == Severity::Warning) continue;
    Diagnostic& reported = environment.context.diagnostics.report(diagnostic.code, diagnostic.location, {});
    reported = std::move(diagnostic);
  }
  diagnostics.clear();
}

}  // namespace xo::check

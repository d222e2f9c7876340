#include "check/declare/lookup.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "project/locate.hpp"
#include "syntax/habits.hpp"

namespace xo::check {
namespace {

bool is_exported(const Declared* declared) {
  return declared != nullptr && declared->is_public && !declared->is_imported;
}

void add_names(std::vector<Symbol>& out, const auto& declarations, bool only_exported) {
  for (const auto& [name, declared] : declarations) {
    if (!only_exported || is_exported(&declared)) out.push_back(name);
  }
}

void warn_if_deprecated(ModuleState& state, const Declared& declared, ast::Name name) {
  if (declared.deprecation == nullptr) return;
  state.report(Code::Deprecated, name.span, concat(state.quote(name.symbol), " is deprecated"))
      .notes.push_back(*declared.deprecation);
}

// The path of a module that `import` would make available under the name, or nothing.
std::string_view importable_module(const ModuleState& state, std::string_view name) {
  for (const project::Module& module : state.environment.project.modules) {
    const std::string_view path = state.text(module.name);
    if (module.origin != project::Origin::Runtime && &module != &state.module && last_path_part(path) == name)
      return path;
  }
  for (const std::string_view path : project::standard_modules()) {
    if (last_path_part(path) == name) return path;
  }
  return {};
}

// A hint for a name that an imported module exports, or that only `.xo` has.
std::string qualify_hint(const ModuleState& state, Symbol name, bool is_type) {
  for (const auto& [alias, imported] : state.imports) {
    if (imported.names == nullptr) continue;
    const bool has_name =
        is_type ? is_exported(imported.names->types.find(name)) : is_exported(imported.names->values.find(name));
    if (!has_name) continue;
    return concat("write `", state.text(alias), '.', state.text(name), "`, or import the name: `import ",
                  state.text(imported.names->module_name), ".{", is_type ? "type " : "", state.text(name), "}`");
  }
  if (!state.is_xo() && state.environment.numbers.types.find(name) != nullptr)
    return syntax::xo_has("sized numbers and conversions");
  return {};
}

void report_unknown_type(ModuleState& state, ast::Name name, std::string_view kind) {
  if (state.names.is_incomplete) return;
  Diagnostic& error =
      state.report(Code::UnknownType, name.span, concat("unknown ", kind, ' ', state.quote(name.symbol)));
  if (peek_value(state, name.symbol) != nullptr) error.label = "this is a constructor, not a type";
  error.hint = qualify_hint(state, name.symbol, true);
  if (!error.hint.empty()) return;
  std::vector<Symbol> candidates;
  add_names(candidates, state.names.types, false);
  add_names(candidates, state.outer.types, false);
  state.suggest(error, name.symbol, candidates);
}

// `wanted` has the names of the kind that was asked for, and `others` those of the other kind.
void report_missing_export(ModuleState& state, const Namespace& names, ast::Name name, const auto& wanted,
                           const auto& others, bool is_type) {
  const std::string module = state.quote(names.module_name);
  const std::string quoted = state.quote(name.symbol);
  const Declared* hidden = wanted.find(name.symbol);
  if (hidden != nullptr && !hidden->is_imported) {
    Diagnostic& error =
        state.report(Code::PrivateName, name.span, concat(quoted, " is private to the module ", module));
    const bool is_constructor = !is_type && state.text(name.symbol).front() <= 'Z';
    error.hint = is_constructor ? "only its own module can use the constructors of an opaque or private type"
                                : "only a `pub` declaration can be used by other modules";
    return;
  }
  if (names.is_incomplete) return;
  Diagnostic& error = state.report(Code::UnknownModuleMember, name.span,
                                   concat("the module ", module, " has no ", is_type ? "type " : "value ", quoted));
  if (hidden != nullptr) {
    error.hint = "the module imports that name but does not declare it; import it from where it is declared";
  } else if (is_exported(others.find(name.symbol))) {
    error.hint = is_type ? concat(quoted, " is a constructor, not a type")
                         : concat(quoted, " is a type; an import names it as `type ", state.text(name.symbol), '`');
  } else {
    std::vector<Symbol> candidates;
    add_names(candidates, wanted, true);
    state.suggest(error, name.symbol, candidates);
  }
}

const Namespace* find_module(ModuleState& state, ast::Name module) {
  const ImportedModule* imported = state.imports.find(module.symbol);
  if (imported == nullptr) {
    report_unknown_module(state, module, {});
    return nullptr;
  }
  state.usage.mention(imported->entity);
  return imported->names;
}

const Namespace& number_names(const ModuleState& state) {
  const Environment& environment = state.environment;
  return state.module.origin == project::Origin::Runtime ? environment.runtime_numbers : environment.numbers;
}

}  // namespace

const DeclaredValue* peek_value(const ModuleState& state, Symbol name) {
  const DeclaredValue* value = state.names.values.find(name);
  if (value == nullptr) value = state.outer.values.find(name);
  return value == nullptr && state.is_xo() ? number_names(state).values.find(name) : value;
}

const DeclaredType* peek_type(const ModuleState& state, Symbol name) {
  const DeclaredType* type = state.names.types.find(name);
  if (type == nullptr) type = state.outer.types.find(name);
  return type == nullptr && state.is_xo() ? number_names(state).types.find(name) : type;
}

const DeclaredValue* peek_export(const Namespace& names, Symbol name) {
  const DeclaredValue* value = names.values.find(name);
  return is_exported(value) ? value : nullptr;
}

const DeclaredValue* find_exported_value(ModuleState& state, const Namespace& names, ast::Name name) {
  const DeclaredValue* value = peek_export(names, name.symbol);
  if (value == nullptr) report_missing_export(state, names, name, names.values, names.types, false);
  return value;
}

const DeclaredType* find_exported_type(ModuleState& state, const Namespace& names, ast::Name name) {
  const DeclaredType* type = names.types.find(name.symbol);
  if (is_exported(type)) return type;
  report_missing_export(state, names, name, names.types, names.values, true);
  return nullptr;
}

const DeclaredValue* find_value(ModuleState& state, ast::Name module, ast::Name name) {
  const DeclaredValue* value = nullptr;
  if (!module) {
    value = peek_value(state, name.symbol);
    if (value == nullptr) report_unknown_value(state, name, {});
    if (value != nullptr) state.usage.mention(value->entity);
  } else if (const Namespace* names = find_module(state, module)) {
    value = find_exported_value(state, *names, name);
  }
  if (value != nullptr) warn_if_deprecated(state, *value, name);
  return value;
}

const DeclaredType* find_type(ModuleState& state, ast::Name module, ast::Name name, std::string_view kind) {
  const DeclaredType* type = nullptr;
  if (!module) {
    type = peek_type(state, name.symbol);
    if (type == nullptr) report_unknown_type(state, name, kind);
    if (type != nullptr) state.usage.mention(type->entity);
  } else if (const Namespace* names = find_module(state, module)) {
    type = find_exported_type(state, *names, name);
  }
  if (type != nullptr) warn_if_deprecated(state, *type, name);
  return type;
}

TraitId find_trait(ModuleState& state, ast::Name module, ast::Name name) {
  const DeclaredType* found = find_type(state, module, name, "trait");
  if (found == nullptr) return {};
  if (found->effect || !state.types.is_error(found->type))
    state.report(Code::NotATrait, name.span, concat(state.quote(name.symbol), " is not a trait"));
  return found->trait;
}

EffectId find_effect(ModuleState& state, ast::Name module, ast::Name name) {
  const DeclaredType* found = find_type(state, module, name, "effect");
  if (found == nullptr) return {};
  if (found->trait || !state.types.is_error(found->type))
    state.report(Code::NotAnEffect, name.span, concat(state.quote(name.symbol), " is not an effect"));
  return found->effect;
}

void report_unknown_value(ModuleState& state, ast::Name name, std::span<const Symbol> locals) {
  if (state.names.is_incomplete) return;
  const std::string quoted = state.quote(name.symbol);
  if (state.imports.find(name.symbol) != nullptr) {
    state.report(Code::ModuleAsValue, name.span, concat(quoted, " is a module, not a value")).hint =
        concat("name one of its members, as in `", state.text(name.symbol), ".member`");
    return;
  }
  const bool is_constructor = state.text(name.symbol).front() <= 'Z';
  Diagnostic& error = state.report(is_constructor ? Code::UnknownConstructor : Code::UnknownVariable, name.span,
                                   concat("unknown ", is_constructor ? "constructor " : "variable ", quoted));
  if (peek_type(state, name.symbol) != nullptr) error.label = "this is a type, not a value";
  const Symbol discarded = state.environment.context.symbols.find(concat('_', state.text(name.symbol)));
  error.hint = discarded && std::ranges::contains(locals, discarded)
                   ? concat(state.quote(discarded), " discards its value; remove the `_` to use it")
                   : qualify_hint(state, name.symbol, false);
  if (!error.hint.empty()) return;
  std::vector<Symbol> candidates(locals.begin(), locals.end());
  add_names(candidates, state.names.values, false);
  add_names(candidates, state.outer.values, false);
  state.suggest(error, name.symbol, candidates);
}

void report_unknown_module(ModuleState& state, ast::Name module, std::span<const Symbol> locals) {
  if (state.names.is_incomplete) return;
  Diagnostic& error = state.report(Code::ModuleNotImported, module.span,
                                   concat("no module or variable named ", state.quote(module.symbol), " is in scope"));
  std::vector<Symbol> candidates(locals.begin(), locals.end());
  for (const auto& [alias, imported] : state.imports) {
    candidates.push_back(alias);
    if (imported.names != nullptr &&
        last_path_part(state.text(imported.names->module_name)) == state.text(module.symbol)) {
      error.hint = concat("the module is imported as ", state.quote(alias));
      return;
    }
  }
  const std::string_view path = importable_module(state, state.text(module.symbol));
  if (path.empty()) {
    state.suggest(error, module.symbol, candidates);
  } else {
    error.hint = concat("add `import ", path, '`');
  }
}

}  // namespace xo::check

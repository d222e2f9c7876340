#include "check/declare/imports.hpp"

#include "check/declare/lookup.hpp"
#include "check/declare/misfits.hpp"

namespace xo::check {
namespace {

// A name that could not be imported is still declared, with an error type, so that its uses are not reported too.
template <typename Item>
void import_name(ModuleState& state, SymbolMap<Item>& scope, const Item* exported, const ast::ImportedName& imported,
                 EntityId module) {
  const ast::Name name = imported.alias ? imported.alias : imported.name;
  if (const Item* earlier = scope.find(name.symbol)) {
    state.report_duplicate(Code::DuplicateImport, name.symbol, "imported", earlier->span, name.span);
    return;
  }
  Item& item = scope[name.symbol];
  if (exported != nullptr) item = *exported;
  item.span = name.span;
  item.is_imported = true;
  item.entity = state.usage.add(EntityKind::ImportedName, name.symbol, cover(imported.name.span, name.span));
  state.usage.set_module(item.entity, module);
}

// Gives the entity that the import's unqualified names keep in use.
EntityId import_module(ModuleState& state, const ast::Import& import, const Namespace* names) {
  if (!import.local_name) return {};
  const Symbol name = import.local_name.symbol;
  if (const ImportedModule* earlier = state.imports.find(name)) {
    state.report_duplicate(Code::DuplicateImport, name, "imported", earlier->span, import.span);
    state.diagnostics.back().hint = "give one of the modules another name with `as`";
    return {};
  }
  const EntityId module = state.usage.add(EntityKind::Module, import.path.symbol, import.span);
  EntityId qualifier = module;
  if (import.has_alias && !import.names.empty()) {
    qualifier = state.usage.add(EntityKind::ModuleAlias, name, import.local_name.span);
    state.usage.set_module(qualifier, module);
  }
  state.imports[name] = {.names = names, .span = import.span, .entity = qualifier};
  return module;
}

const Namespace* namespace_of(const ModuleState& state, size_t import) {
  const Environment& environment = state.environment;
  if (const ModuleId module = state.module.imports[import]) return &environment.namespaces[module];
  return state.syntax.imports[import].path.symbol == environment.prelude.module_name ? &environment.prelude : nullptr;
}

// A trait or an effect is named like a type, but needs no `type` in an import.
bool is_trait_or_effect(const Namespace* names, Symbol name) {
  const DeclaredType* type = names == nullptr ? nullptr : names->types.find(name);
  return type != nullptr && (type->trait || type->effect) && peek_export(*names, name) == nullptr;
}

void import_unqualified(ModuleState& state, const Namespace* names, const ast::ImportedName& imported,
                        EntityId module) {
  Fit fit(state);
  if (imported.is_type || is_trait_or_effect(names, imported.name.symbol)) {
    const DeclaredType* type = names == nullptr ? nullptr : find_exported_type(state, *names, imported.name);
    if (!fit.fails()) import_name(state, state.names.types, type, imported, module);
  } else {
    const DeclaredValue* value = names == nullptr ? nullptr : find_exported_value(state, *names, imported.name);
    if (!fit.fails()) import_name(state, state.names.values, value, imported, module);
  }
}

}  // namespace

void declare_imports(ModuleState& state) {
  SymbolMap<Span> paths;
  for (size_t index = 0; index < state.syntax.imports.size(); ++index) {
    const ast::Import& import = state.syntax.imports[index];
    const Namespace* names = namespace_of(state, index);
    const size_t errors_before = state.error_count;
    const EntityId module = import_module(state, import, names);
    if (const Span* earlier = paths.find(import.path.symbol);
        earlier != nullptr && state.error_count == errors_before) {
      state.report_duplicate(Code::RepeatedImport, import.path.symbol, "imported", *earlier, import.span);
    }
    paths[import.path.symbol] = import.span;
    for (const ast::ImportedName& imported : import.names) import_unqualified(state, names, imported, module);
  }
}

}  // namespace xo::check

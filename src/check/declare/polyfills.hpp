// A polyfill is a module of its own that has another module's scope behind its own. What it declares under the name of
// one of that module's functions or external types takes its place.
//
// Outside polyfills a replaced type stays external, so no program depends on its representation and no message shows
// it.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

// Whether a name in a polyfill's scope comes from its module.
inline bool is_inherited(const Declared& declared) {
  return declared.is_imported && !declared.entity;
}

// Whether a type that the polyfill declares has lost its name, as a misfit.
bool is_withdrawn_type(const ModuleState& polyfill, Symbol name);

// Whether one of the module's polyfills declares the function.
bool has_polyfill(const ModuleState& state, Symbol function);

// Each adds what the polyfill neither declares nor imports. The first also adds the imported modules.
void inherit_types(ModuleState& polyfill, const ModuleState& module);
void inherit_values(ModuleState& polyfill, const ModuleState& module);

// What a stronger polyfill has replaced stays as it is.
void replace_types(ModuleState& polyfill, ModuleState& module, SymbolMap<bool>& replaced);
void replace_functions(ModuleState& polyfill, ModuleState& module);
// Reports it if the function has another signature than one that it would replace.
void check_replacement(ModuleState& polyfill, const ModuleState& module, uint32_t index);

}  // namespace xo::check

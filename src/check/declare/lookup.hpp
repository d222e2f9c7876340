// Finds the names at the top level of modules. A lookup notes the use, warns of deprecation, and reports a failure.
#pragma once

#include <span>

#include "check/module_state.hpp"

namespace xo::check {

// A name of this module, an import or the prelude, with none of those effects.
const DeclaredValue* peek_value(const ModuleState& state, Symbol name);
const DeclaredType* peek_type(const ModuleState& state, Symbol name);
// What another module exports under a name, likewise.
const DeclaredValue* peek_export(const Namespace& names, Symbol name);

// `module` is none for an unqualified name. These give null after a failure.
const DeclaredValue* find_value(ModuleState& state, ast::Name module, ast::Name name);
const DeclaredType* find_type(ModuleState& state, ast::Name module, ast::Name name, std::string_view kind = "type");
const DeclaredValue* find_exported_value(ModuleState& state, const Namespace& names, ast::Name name);
const DeclaredType* find_exported_type(ModuleState& state, const Namespace& names, ast::Name name);

TraitId find_trait(ModuleState& state, ast::Name module, ast::Name name);
EffectId find_effect(ModuleState& state, ast::Name module, ast::Name name);

// `locals` are further candidates for a suggestion.
void report_unknown_value(ModuleState& state, ast::Name name, std::span<const Symbol> locals);
void report_unknown_module(ModuleState& state, ast::Name module, std::span<const Symbol> locals);

}  // namespace xo::check

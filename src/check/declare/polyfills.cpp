#include "check/declare/polyfills.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "check/declare/misfits.hpp"
#include "check/print/mismatches.hpp"

namespace xo::check {
namespace {

template <typename Item>
void inherit(SymbolMap<Item>& scope, const SymbolMap<Item>& outer) {
  for (const auto& [name, item] : outer) {
    if (const Item* own = scope.find(name); own != nullptr && !is_inherited(*own)) continue;
    Item& inherited = scope[name] = item;
    inherited.entity = {};
    inherited.is_imported = true;
  }
}

template <typename Declaration>
const Declaration* named(const std::vector<Declaration>& declarations, Symbol name) {
  const auto found = std::ranges::find(declarations, name, [](const Declaration& each) { return each.name.symbol; });
  return found == declarations.end() ? nullptr : &*found;
}

void mark_used(ModuleState& polyfill, const Declared& declared) {
  polyfill.usage.enter(Usage::root);
  polyfill.usage.mention(declared.entity);
}

Diagnostic& report_against(ModuleState& polyfill, Code code, Span span, std::string message, const ModuleState& module,
                           const ast::Declaration& original) {
  Diagnostic& error = polyfill.report(code, span, std::move(message));
  error.related.push_back({{module.syntax.file, original.span}, "the declaration that it would replace"});
  return error;
}

void replace_type(ModuleState& polyfill, const ast::Declaration& declaration, ModuleState& module,
                  SymbolMap<bool>& replaced) {
  const Symbol name = declaration.name.symbol;
  const ast::CustomType* custom = named(module.syntax.types, name);
  const ast::Declaration* original = custom;
  if (custom == nullptr) original = named(module.syntax.aliases, name);
  if (original == nullptr || is_withdrawn_type(polyfill, name)) return;
  const DeclaredType& replacement = polyfill.names.types[name];
  mark_used(polyfill, replacement);
  const auto refuse = [&](std::string message) {
    report_against(polyfill, Code::InvalidPolyfill, declaration.span, std::move(message), module, *original);
  };
  if (custom == nullptr || !custom->variants.empty())
    return refuse(concat(polyfill.quote(name), " is not an external type, so it cannot be replaced"));
  if (custom->parameters.size() != replacement.parameters.size())
    return refuse(concat(polyfill.quote(name), " must have ", count_of(custom->parameters.size(), "parameter")));
  if (std::exchange(replaced[name], true)) return;

  DefinitionId& external = module.typed.types[custom - module.syntax.types.data()];
  if (std::ranges::contains(module.types.definitions_in(replacement.type), external))
    return refuse(concat("this and a stronger polyfill define ", polyfill.quote(name), " in terms of itself"));
  TypeDefinition& definition = module.program.definitions[external];
  definition.representation = module.types.substitute(replacement.type, replacement.parameters, definition.parameters);
  // To later stages, a custom type is the module's own.
  if (const ast::CustomType* own = named(polyfill.syntax.types, name)) {
    external = polyfill.typed.types[own - polyfill.syntax.types.data()];
    module.program.definitions[external].module = module.id;
  }
}

void check_signature(ModuleState& polyfill, FunctionId own, const ModuleState& module, FunctionId replaced) {
  const Program& program = polyfill.program;
  const ast::Function& function = polyfill.syntax.functions[program.functions[own].index];
  const ast::Function& original = module.syntax.functions[program.functions[replaced].index];
  const TypeId wanted = polyfill.as_seen(program.functions[replaced].type);
  const TypeId given = program.functions[own].type;
  if (polyfill.types.unify(wanted, polyfill.types.instantiate(given)) != Unified::Yes) {
    Diagnostic& error = report_against(
        polyfill, Code::TypeMismatch, function.span,
        concat("this polyfill of ", polyfill.quote(function.name.symbol), " has another type"), module, original);
    return note_mismatch(polyfill, error, wanted, given);
  }
  // Arguments are passed by position, so a label in another place would swap them without a word.
  for (size_t index = 0; index < std::min(function.parameters.size(), original.parameters.size()); ++index) {
    const ast::Name label = function.parameters[index].label;
    const ast::Name original_label = original.parameters[index].label;
    if (!label || !original_label || label.symbol == original_label.symbol) continue;
    report_against(polyfill, Code::TypeMismatch, label.span,
                   concat("this parameter's label must be ", polyfill.quote(original_label.symbol)), module, original);
  }
}

void warn_of_unmatched(ModuleState& polyfill, const ast::Function& function, const ModuleState& module) {
  Diagnostic& warning = polyfill.report(Code::UnusedPolyfill, function.span,
                                        concat("the module ", polyfill.quote(module.module.name), " has no function ",
                                               polyfill.quote(function.name.symbol), " to replace"));
  warning.hint = "remove `pub` if it is a helper";
  std::vector<Symbol> candidates;
  candidates.reserve(module.syntax.functions.size());
  for (const ast::Function& each : module.syntax.functions) candidates.push_back(each.name.symbol);
  polyfill.suggest(warning, function.name.symbol, candidates);
}

// The module's own function of this name, or none.
FunctionId original_of(const ast::Function& function, const ModuleState& module) {
  const DeclaredValue* declared = module.names.values.find(function.name.symbol);
  const auto* original = declared && !declared->is_imported ? std::get_if<FunctionId>(&declared->reference) : nullptr;
  return original == nullptr ? FunctionId() : *original;
}

}  // namespace

bool is_withdrawn_type(const ModuleState& polyfill, Symbol name) {
  const DeclaredType* declared = polyfill.names.types.find(name);
  return declared == nullptr || is_inherited(*declared);
}

bool has_polyfill(const ModuleState& state, Symbol function) {
  return std::ranges::any_of(state.module.polyfills, [&](ModuleId polyfill) {
    return named(state.environment.project.modules[polyfill].syntax.functions, function) != nullptr;
  });
}

void inherit_types(ModuleState& polyfill, const ModuleState& module) {
  inherit(polyfill.names.types, module.names.types);
  for (const auto& [name, imported] : module.imports) {
    if (polyfill.imports.find(name) == nullptr) polyfill.imports[name] = {.names = imported.names};
  }
  polyfill.names.is_incomplete |= module.names.is_incomplete;
}

void inherit_values(ModuleState& polyfill, const ModuleState& module) {
  inherit(polyfill.names.values, module.names.values);
}

void replace_types(ModuleState& polyfill, ModuleState& module, SymbolMap<bool>& replaced) {
  const auto replace = [&](const ast::Declaration& declaration) {
    Fit fit(polyfill);
    replace_type(polyfill, declaration, module, replaced);
    if (fit.fails()) polyfill.names.types.erase(declaration.name.symbol);
  };
  for (const ast::CustomType& type : polyfill.syntax.types) replace(type);
  for (const ast::TypeAlias& alias : polyfill.syntax.aliases) replace(alias);
}

void check_replacement(ModuleState& polyfill, const ModuleState& module, uint32_t index) {
  const FunctionId original = original_of(polyfill.syntax.functions[index], module);
  if (original && !module.program.functions[original].replacement)
    check_signature(polyfill, polyfill.typed.functions[index], module, original);
}

void replace_functions(ModuleState& polyfill, ModuleState& module) {
  for (uint32_t index = 0; index < polyfill.syntax.functions.size(); ++index) {
    const ast::Function& function = polyfill.syntax.functions[index];
    const FunctionId own = polyfill.typed.functions[index];
    if (polyfill.program.functions[own].is_misfit) continue;
    const FunctionId original = original_of(function, module);
    if (!original) {
      if (function.is_public && !module.names.is_incomplete) warn_of_unmatched(polyfill, function, module);
      continue;
    }
    mark_used(polyfill, polyfill.names.values[function.name.symbol]);
    if (module.program.functions[original].replacement) continue;
    // A bundled one has passed this already.
    if (!polyfill.is_bundled_polyfill()) check_replacement(polyfill, module, index);
    module.program.functions[original].replacement = own;
    module.environment.functions[original].is_pure = false;
  }
}

}  // namespace xo::check

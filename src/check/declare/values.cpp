// The signatures of functions and constants, and what they may expose.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/declare/annotations.hpp"
#include "check/declare/declarations.hpp"
#include "check/declare/declaring.hpp"
#include "check/declare/misfits.hpp"
#include "check/declare/polyfills.hpp"
#include "check/declare/traits.hpp"
#include "project/entry.hpp"

namespace xo::check {
namespace {

// These names end up in generated JavaScript.
void check_javascript_names(ModuleState& state, const ast::Function& function, const ast::External& external) {
  constexpr std::string_view word = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const auto is_made_of = [](std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
  };
  const auto refuse = [&](std::string_view what, std::string_view hint) {
    Diagnostic& error = state.report(Code::InvalidExternal, function.span,
                                     concat("this function's JavaScript ", what, " is not valid"));
    state.relate(error, external.span, "named here");
    error.hint = hint;
  };
  if (!is_made_of(external.module, concat(word, "@./:-"))) refuse("module", "use only letters, digits and `_@./:-`");
  if (!is_made_of(external.name, word) || external.name.front() <= '9') {
    refuse("name", "use only letters, digits and `_`, and no digit first");
  }
}

void check_implementation(ModuleState& state, const ast::Function& function) {
  const ast::Attributes& attributes = function.attributes;
  const auto is_for_javascript = [](const ast::External& each) { return each.target == ast::Target::JavaScript; };
  for (const ast::External& external : attributes.externals) {
    if (is_for_javascript(external)) check_javascript_names(state, function, external);
  }
  if (!function.body && !attributes.primitive && attributes.externals.empty() &&
      !has_polyfill(state, function.name.symbol)) {
    state.report(Code::MissingBody, function.span, concat(state.quote(function.name.symbol), " has no body")).hint =
        "give it a body, or an `@external` implementation";
  } else if (!function.body || !std::ranges::all_of(attributes.externals, is_for_javascript)) {
    require_annotations(state, function,
                        "the types of an external function cannot be inferred, so they must be written");
  }
}

EntityId declare_function(ModuleState& state, uint32_t index) {
  const ast::Function& function = state.syntax.functions[index];
  if (function.owner != ast::Owner::Module) return Usage::root;
  const Declared declared = describe(state, EntityKind::Function, function);

  const project::Project& project = state.environment.project;
  if (project.is_library && state.id == project.entry && project::is_game_hook(state.text(function.name.symbol))) {
    state.usage.enter(Usage::root);
    state.usage.mention(declared.entity);
  }

  state.usage.enter(declared.entity);
  check_implementation(state, function);

  const bool is_external = !function.attributes.externals.empty() || function.attributes.primitive;
  Annotations annotations(state, is_external ? AnnotationSite::ExternalSignature : AnnotationSite::Signature);
  const FunctionId id = declare_signature(state, index, annotations);
  state.program.functions[id].constraints = resolve_constraints(state, function.constraints, annotations);
  add_value(state, function.name.symbol, {declared, id});
  return declared.entity;
}

EntityId declare_constant(ModuleState& state, uint32_t index) {
  const ast::Constant& constant = state.syntax.constants[index];
  const Declared declared = describe(state, EntityKind::Constant, constant);
  state.environment.constants.add({});
  const ConstantId id = state.program.constants.add({state.id, index, Types::error});
  state.typed.constants.push_back(id);
  add_value(state, constant.name.symbol, {declared, id});
  return declared.entity;
}

void report_leak(ModuleState& state, TypeId type, ast::Name name, Span span) {
  for (const DefinitionId definition : state.types.definitions_in(type)) {
    if (state.environment.definitions[definition].is_public) continue;
    Diagnostic& error = state.report(Code::PrivateTypeLeak, span,
                                     concat(state.quote(name.symbol), " is public, but its type has the private type ",
                                            state.quote(state.program.definitions[definition].name)));
    error.hint = "make the type `pub`; `pub opaque` keeps its constructors private";
    return;
  }
}

}  // namespace

ValueEntities declare_values(ModuleState& state) {
  ValueEntities entities;
  for (uint32_t index = 0; index < state.syntax.functions.size(); ++index) {
    state.environment.functions.add({});
    state.typed.functions.push_back(state.program.functions.add({state.id, index, Types::error}));
  }
  declare_traits_and_effects(state);
  declare_impls(state);
  for (uint32_t index = 0; index < state.syntax.functions.size(); ++index) {
    Fit fit(state);
    entities.functions.push_back(declare_function(state, index));
    if (fit.fails()) leave_out_function(state, index);
  }
  for (uint32_t index = 0; index < state.syntax.constants.size(); ++index) {
    entities.constants.push_back(declare_constant(state, index));
  }
  return entities;
}

void report_private_type_leaks(ModuleState& state) {
  const ast::Module& syntax = state.syntax;
  const auto check = [&](const ast::Declaration& declaration, TypeId type) {
    if (declaration.is_public) report_leak(state, type, declaration.name, declaration.span);
  };
  for (size_t index = 0; index < syntax.functions.size(); ++index) {
    check(syntax.functions[index], state.program.functions[state.typed.functions[index]].type);
  }
  for (size_t index = 0; index < syntax.constants.size(); ++index) {
    check(syntax.constants[index], state.program.constants[state.typed.constants[index]].type);
  }
  for (size_t index = 0; index < syntax.types.size(); ++index) {
    const ast::CustomType& type = syntax.types[index];
    for (uint32_t variant = 0; type.is_public && !type.is_opaque && variant < type.variants.size(); ++variant) {
      report_leak(state, state.environment.details({state.typed.types[index], variant}).constructor_type,
                  type.variants[variant].name, type.variants[variant].span);
    }
  }
}

}  // namespace xo::check

// Custom types are named first, so that aliases and then constructors can mention any of them.
#include <algorithm>
#include <utility>

#include "base/components.hpp"
#include "base/text.hpp"
#include "check/declare/annotations.hpp"
#include "check/declare/declarations.hpp"
#include "check/declare/declaring.hpp"
#include "check/declare/misfits.hpp"
#include "check/declare/polyfills.hpp"
#include "check/limits.hpp"

namespace xo::check {
namespace {

std::vector<TypeId> declare_parameters(ModuleState& state, const std::vector<ast::Name>& names) {
  std::vector<TypeId> parameters;
  SymbolMap<Span> seen;
  for (const ast::Name& name : names) {
    if (const Span* earlier = seen.find(name.symbol)) {
      state.report_duplicate(Code::DuplicateTypeParameter, name.symbol, "declared", *earlier, name.span);
    }
    seen[name.symbol] = name.span;
    parameters.push_back(state.types.variable(Role::Generic, name.symbol));
  }
  return parameters;
}

// Custom types

void check_type_attributes(ModuleState& state, const ast::CustomType& type) {
  if (type.is_opaque && !type.is_public) {
    state.report(Code::PrivateOpaqueType, type.span, "a private type cannot be opaque").hint =
        "remove `opaque`, or make the type `pub`";
  }
  if (type.variants.empty()) {
    if (type.is_opaque) state.report(Code::RedundantOpaque, type.span, "this opaque type has no constructors to hide");
    return;
  }
  if (!type.attributes.externals.empty()) {
    state.report(Code::ExternalTypeWithVariants, type.span, "an external type cannot have constructors").hint =
        "remove either `@external` or the constructors";
  }
  const auto is_deprecated = [](const ast::Variant& variant) { return variant.deprecated.has_value(); };
  if (std::ranges::all_of(type.variants, is_deprecated)) {
    state.report(Code::MisplacedDeprecation, type.span, "every constructor of this type is deprecated").hint =
        "deprecate the type instead";
  }
  for (const ast::Variant& variant : type.variants) {
    if (!type.attributes.deprecated || !is_deprecated(variant)) continue;
    state.report(Code::MisplacedDeprecation, variant.span, "the type of this constructor is deprecated already").hint =
        "remove one `@deprecated`";
  }
}

EntityId declare_custom_type(ModuleState& state, const ast::CustomType& type) {
  Environment& environment = state.environment;
  std::vector<TypeId> parameters = declare_parameters(state, type.parameters);
  const DefinitionId definition = environment.define_type(type.name.symbol, state.id, parameters);
  state.typed.types.push_back(definition);
  state.program.definitions[definition].declaration = {state.syntax.file, type.span};
  // Other polyfills may come to see it.
  const bool is_in_polyfill = static_cast<bool>(state.module.subject);
  environment.definitions[definition].is_public = type.is_public || is_in_polyfill;
  environment.definitions[definition].is_opaque = type.is_opaque || is_in_polyfill;
  const Declared declared = describe(state, EntityKind::Type, type);
  add_type(state, type.name.symbol, {declared, std::move(parameters), environment.simple_type(definition)});
  check_type_attributes(state, type);
  return declared.entity;
}

void find_shared_fields(ModuleState& state, DefinitionId definition) {
  const std::vector<Variant>& variants = state.program.definitions[definition].variants;
  for (uint32_t index = 0; !variants.empty() && index < variants.front().fields.size(); ++index) {
    const Field& first = variants.front().fields[index];
    const auto has_field = [&](const Variant& variant) {
      return index < variant.fields.size() && variant.fields[index].label == first.label &&
             state.types.same(variant.fields[index].type, first.type);
    };
    if (first.label && std::ranges::all_of(variants, has_field)) {
      state.environment.definitions[definition].shared_fields[first.label] = index;
    }
  }
}

void declare_variants(ModuleState& state, const ast::CustomType& type, DefinitionId definition, EntityId type_entity) {
  const bool is_public = type.is_public && !type.is_opaque;
  for (const ast::Variant& written : type.variants) {
    const Declared declared{
        .span = written.span,
        .entity = state.usage.add(EntityKind::Constructor, written.name.symbol, written.span, is_public),
        .is_public = is_public,
        .deprecation = message_of(type.attributes.deprecated ? type.attributes.deprecated : written.deprecated)};
    state.usage.enter(declared.entity);
    state.usage.mention(type_entity);
    Annotations annotations(state, AnnotationSite::TypeDeclaration, state.program.definitions[definition].parameters);
    LabelRules labels(state);
    Variant variant{.name = written.name.symbol};
    for (const ast::Field& field : written.fields) {
      labels.check(field.label, field.span);
      variant.fields.push_back({field.label.symbol, annotations.resolve(field.annotation)});
    }
    add_value(state, written.name.symbol, {declared, state.environment.define_variant(definition, std::move(variant))});
  }
  find_shared_fields(state, definition);
}

// Aliases

void find_mentioned_aliases(const ModuleState& state, const SymbolMap<uint32_t>& aliases, ast::AnnotationId annotation,
                            std::vector<uint32_t>& found) {
  const auto search = [&](std::span<const ast::AnnotationId> parts) {
    for (const ast::AnnotationId part : parts) find_mentioned_aliases(state, aliases, part, found);
  };
  const auto& node = state.syntax.annotations[annotation].node;
  if (const auto* named = std::get_if<ast::NamedType>(&node)) {
    const uint32_t* alias = named->module ? nullptr : aliases.find(named->name.symbol);
    if (alias != nullptr) found.push_back(*alias);
    search(named->arguments);
  } else if (const auto* tuple = std::get_if<ast::TupleType>(&node)) {
    search(tuple->elements);
  } else if (const auto* function = std::get_if<ast::FunctionType>(&node)) {
    search(function->parameters);
    search({&function->result, 1});
  }
}

TypeId resolve_alias(ModuleState& state, const ast::TypeAlias& alias) {
  DeclaredType& declared = state.names.types[alias.name.symbol];
  state.usage.enter(declared.entity);
  Annotations annotations(state, AnnotationSite::TypeDeclaration, declared.parameters);
  const size_t errors_before = state.error_count;
  declared.type = generalise_within_limit(state, annotations.resolve(alias.annotation), alias);
  for (size_t index = 0; index < alias.parameters.size() && state.error_count == errors_before; ++index) {
    if (annotations.is_mentioned(alias.parameters[index].symbol) || state.types.is_error(declared.type)) continue;
    Diagnostic& error =
        state.report(Code::UnusedTypeParameter, alias.span,
                     concat("this alias never uses its parameter ", state.quote(alias.parameters[index].symbol)));
    error.hint = "remove the parameter";
  }
  return declared.type;
}

void report_alias_cycle(ModuleState& state, Component cycle) {
  const std::vector<ast::TypeAlias>& aliases = state.syntax.aliases;
  std::ranges::sort(cycle);
  const ast::TypeAlias& alias = aliases[cycle.front()];
  Diagnostic& error =
      state.report(Code::RecursiveAlias, alias.span,
                   concat("the alias ", state.quote(alias.name.symbol), " is defined in terms of itself"));
  for (const uint32_t other : std::span(cycle).subspan(1, std::min(cycle.size() - 1, related_limit))) {
    state.relate(error, aliases[other].span, "through this alias");
  }
  error.hint = "only a custom type can be recursive";
}

void declare_aliases(ModuleState& state) {
  const std::vector<ast::TypeAlias>& aliases = state.syntax.aliases;
  SymbolMap<uint32_t> indices;
  for (uint32_t index = 0; index < aliases.size(); ++index) {
    const ast::TypeAlias& alias = aliases[index];
    DeclaredType declared{describe(state, EntityKind::Type, alias), declare_parameters(state, alias.parameters)};
    if (add_type(state, alias.name.symbol, std::move(declared))) indices[alias.name.symbol] = index;
  }
  state.typed.aliases.assign(aliases.size(), Types::error);
  Graph graph(aliases.size());
  for (const auto& [name, index] : indices) {
    find_mentioned_aliases(state, indices, aliases[index].annotation, graph[index]);
  }
  for (const Component& component : components(graph)) {
    const ast::TypeAlias& alias = aliases[component.front()];
    const uint32_t* owner = indices.find(alias.name.symbol);
    if (is_cycle(graph, component)) {
      report_alias_cycle(state, component);
    } else if (owner != nullptr && *owner == component.front()) {
      Fit fit(state);
      state.typed.aliases[component.front()] = resolve_alias(state, alias);
      if (fit.fails()) state.names.types.erase(alias.name.symbol);
    }
  }
}

std::vector<EntityId> declare_custom_types(ModuleState& state) {
  std::vector<EntityId> entities;
  entities.reserve(state.syntax.types.size());
  for (const ast::CustomType& type : state.syntax.types) entities.push_back(declare_custom_type(state, type));
  return entities;
}

void declare_constructors(ModuleState& state, const std::vector<EntityId>& entities) {
  for (size_t index = 0; index < entities.size(); ++index) {
    const ast::CustomType& type = state.syntax.types[index];
    if (state.has_misfits && is_withdrawn_type(state, type.name.symbol)) continue;
    Fit fit(state);
    declare_variants(state, type, state.typed.types[index], entities[index]);
    if (fit.fails()) leave_out_constructors(state, state.typed.types[index]);
  }
}

}  // namespace

// A polyfill settles what the module's external types are before the module mentions them.
void declare_types(ModuleState& state, StableVector<ModuleState>& polyfills) {
  const std::vector<EntityId> entities = declare_custom_types(state);
  std::vector<std::vector<EntityId>> polyfill_entities;
  SymbolMap<bool> replaced;
  for (ModuleState& polyfill : polyfills) {
    polyfill_entities.push_back(declare_custom_types(polyfill));
    inherit_types(polyfill, state);
    declare_aliases(polyfill);
    replace_types(polyfill, state, replaced);
  }
  declare_aliases(state);
  declare_constructors(state, entities);
  for (size_t index = 0; index < polyfills.size(); ++index) {
    inherit_types(polyfills[index], state);
    declare_constructors(polyfills[index], polyfill_entities[index]);
  }
}

}  // namespace xo::check

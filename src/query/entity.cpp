#include "query/entity.hpp"

#include <algorithm>
#include <ranges>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "check/print/declaration_printer.hpp"

namespace xo::query {
namespace {

constexpr size_t type_text_limit = 400;

// The first pattern that binds a variable. The alternatives of a clause have several.
template <typename VariableId>
Entity binding_of(const Analysis& analysis, ModuleId module, VariableId variable) {
  const auto& references = analysis.program.modules[module].pattern_references;
  for (const ast::PatternId pattern : references.ids()) {
    const auto* bound = std::get_if<VariableId>(&references[pattern]);
    if (bound != nullptr && *bound == variable) return VariableEntity{module, pattern};
  }
  return {};
}

template <typename Declaration>
size_t index_of(const std::vector<Declaration>& declarations, Symbol name) {
  const auto found = std::ranges::find(declarations, name, [](const Declaration& each) { return each.name.symbol; });
  return static_cast<size_t>(found - declarations.begin());
}

class Describer {
 public:
  Describer(const Analysis& analysis, check::TypeId type)
      : analysis_(analysis), program_(analysis.program), type_(type) {}

  Description operator()(std::monostate) const { return {}; }

  Description operator()(VariableEntity variable) const {
    const ast::Pattern& pattern = syntax(variable.module).patterns[variable.pattern];
    const std::string_view name = analysis_.context.sources[syntax(variable.module).file].slice(pattern.span);
    const check::TypeId declared = program_.modules[variable.module].pattern_types[variable.pattern];
    const std::string signature = concat(is_mutable(variable) ? "mut " : "", annotated(name, declared));
    return {Kind::Variable, signature, "", variable.module, pattern.span};
  }

  Description operator()(check::FunctionId id) const {
    const ModuleId module = program_.functions[id].module;
    const uint32_t index = program_.functions[id].index;
    return declared(Kind::Function, printer(module).function(index), module, syntax(module).functions[index]);
  }

  Description operator()(check::ConstantId id) const {
    const ModuleId module = program_.constants[id].module;
    const uint32_t index = program_.constants[id].index;
    return declared(Kind::Constant, printer(module).constant(index), module, syntax(module).constants[index]);
  }

  Description operator()(check::Constructor constructor) const {
    const check::TypeDefinition& definition = program_.definitions[constructor.definition];
    const check::Variant& variant = definition.variants[constructor.variant];
    const std::string signature =
        concat(printer(definition.module ? definition.module : analysis_.module).variant(variant),
               variant.fields.empty() ? ": " : " -> ", type_head(definition));
    const ast::Variant* written = syntax_of(constructor);
    if (written == nullptr) return {Kind::Constructor, signature};
    return declared(Kind::Constructor, signature, definition.module, *written);
  }

  Description operator()(check::Conversion conversion) const {
    const std::string_view name = analysis_.text(program_.definitions[conversion.target].name);
    return {Kind::Function, concat("fn ", name, "(number) -> ", name), "Converts a number of any type."};
  }

  Description operator()(FieldEntity entity) const {
    const check::TypeDefinition& definition = program_.definitions[entity.constructor.definition];
    const check::Field& field = definition.variants[entity.constructor.variant].fields[entity.index];
    return {Kind::Field, annotated(analysis_.text(field.label), field.type), "", definition.module,
            syntax_of(entity.constructor)->fields[entity.index].label.span};
  }

  Description operator()(TypeEntity type) const {
    if (!type.module) {
      const auto found = std::ranges::find(program_.definitions, type.name, &check::TypeDefinition::name);
      return {Kind::Type, concat("type ", type_head(*found))};
    }
    const ast::Module& home = syntax(type.module);
    if (const size_t index = index_of(home.types, type.name); index < home.types.size()) {
      return declared(Kind::Type, printer(type.module).custom_type(index), type.module, home.types[index]);
    }
    if (const size_t index = index_of(home.aliases, type.name); index < home.aliases.size()) {
      return declared(Kind::Type, printer(type.module).alias(index), type.module, home.aliases[index]);
    }
    if (const size_t index = index_of(home.traits, type.name); index < home.traits.size()) {
      return declared(Kind::Type, printer(type.module).trait(index), type.module, home.traits[index]);
    }
    if (const size_t index = index_of(home.effects, type.name); index < home.effects.size()) {
      return declared(Kind::Type, printer(type.module).effect(index), type.module, home.effects[index]);
    }
    return {};
  }

  Description operator()(ModuleId module) const {
    if (!module) return {};
    return {Kind::Module, concat("import ", analysis_.text(analysis_.project.modules[module].name)),
            comment_text(analysis_.context.sources[syntax(module).file].text(), "////"), module};
  }

 private:
  const ast::Module& syntax(ModuleId module) const { return analysis_.project.modules[module].syntax; }

  check::DeclarationPrinter printer(ModuleId module) const {
    return {analysis_.context, analysis_.project, program_, module, type_text_limit};
  }

  static Description declared(Kind kind, const std::string& signature, ModuleId module, const auto& declaration) {
    return {kind, signature, comment_text(declaration.documentation), module, declaration.name.span};
  }

  bool is_mutable(VariableEntity variable) const {
    const check::TypedModule& typed = program_.modules[variable.module];
    const check::Reference& bound = typed.pattern_references[variable.pattern];
    if (const auto* local = std::get_if<check::LocalId>(&bound)) return typed.locals[*local].is_mutable;
    const auto* global = std::get_if<check::GlobalId>(&bound);
    return global != nullptr && program_.globals[*global].is_mutable;
  }

  std::string annotated(std::string_view name, check::TypeId declared) const {
    return concat(name, ": ", show_type(analysis_, type_ ? type_ : declared));
  }

  std::string type_head(const check::TypeDefinition& definition) const {
    const auto parameter = [&](check::TypeId each) { return show_type(analysis_, each); };
    return concat(analysis_.text(definition.name),
                  definition.parameters.empty() ? "" : concat('(', join(definition.parameters, ", ", parameter), ')'));
  }

  // Null for a constructor of the prelude.
  const ast::Variant* syntax_of(check::Constructor constructor) const {
    const check::TypeDefinition& definition = program_.definitions[constructor.definition];
    if (!definition.module) return nullptr;
    const std::vector<check::DefinitionId>& types = program_.modules[definition.module].types;
    const auto index = static_cast<size_t>(std::ranges::find(types, constructor.definition) - types.begin());
    return &syntax(definition.module).types[index].variants[constructor.variant];
  }

  const Analysis& analysis_;
  const check::Program& program_;
  check::TypeId type_;
};

}  // namespace

std::string comment_text(std::string_view lines, std::string_view marker) {
  std::string out;
  for (const auto part : std::views::split(lines, '\n')) {
    std::string_view line(part);
    if (!line.starts_with(marker)) continue;
    line.remove_prefix(marker.size());
    append(out, line.substr(line.starts_with(' ') ? 1 : 0), '\n');
  }
  return out.substr(0, out.find_last_not_of('\n') + 1);
}

Entity entity_of(const Analysis& analysis, const check::Reference& reference) {
  return std::visit(
      Overloaded{
          [&](check::LocalId local) { return binding_of(analysis, analysis.module, local); },
          [&](check::GlobalId global) { return binding_of(analysis, analysis.program.globals[global].module, global); },
          [](check::RecordField) { return Entity(); },
          [](const auto& declared) { return Entity(declared); },
      },
      reference);
}

std::vector<const check::Namespace*> visible_namespaces(const Analysis& analysis) {
  std::vector namespaces{&analysis.names(), &analysis.environment().prelude};
  if (analysis.syntax().dialect == ast::Dialect::Xo) namespaces.push_back(&analysis.environment().numbers);
  return namespaces;
}

Entity type_named(const Analysis& analysis, Symbol name) {
  const check::DeclaredType* declared = analysis.names().types.find(name);
  if (declared != nullptr && !declared->is_imported) return TypeEntity{analysis.module, name};
  const std::vector<ast::Import>& imports = analysis.syntax().imports;
  for (size_t index = 0; index < imports.size(); ++index) {
    const ModuleId home = analysis.project.modules[analysis.module].imports[index];
    for (const ast::ImportedName& imported : imports[index].names) {
      const Symbol local = (imported.alias ? imported.alias : imported.name).symbol;
      if (home && imported.is_type && local == name) return TypeEntity{home, imported.name.symbol};
    }
  }
  const auto has_it = [&](const check::Namespace* names) { return names->types.find(name) != nullptr; };
  const bool is_built_in = std::ranges::any_of(visible_namespaces(analysis) | std::views::drop(1), has_it);
  return is_built_in ? Entity(TypeEntity{{}, name}) : Entity();
}

Description describe(const Analysis& analysis, const Entity& entity, check::TypeId type) {
  return std::visit(Describer(analysis, type), entity);
}

std::string show_type(const Analysis& analysis, check::TypeId type) {
  return check::TypePrinter(analysis.context, analysis.project, analysis.program, analysis.module, type_text_limit)
      .print(type ? type : check::Types::error);
}

}  // namespace xo::query

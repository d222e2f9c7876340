#include "query/identity.hpp"

#include <algorithm>
#include <set>

#include "base/overloaded.hpp"

namespace xo::query {
namespace {

using Sort = Identity::Sort;

check::FunctionId declared_method(const Analysis& analysis, check::FunctionId function) {
  if (analysis.environment().syntax_of(function).owner != ast::Owner::Impl) return function;
  for (const check::Impl& impl : analysis.program.impls) {
    const auto found = std::ranges::find(impl.methods, function);
    if (found != impl.methods.end())
      return analysis.program.traits[impl.head.trait].methods[found - impl.methods.begin()];
  }
  return function;
}

Identity top_level(const Analysis& analysis, ModuleId module, Sort sort, Symbol name) {
  if (const ModuleId subject = analysis.project.modules[module].subject) {
    const check::Namespace& names = analysis.environment().namespaces[subject];
    if (sort == Sort::Type ? names.types.find(name) != nullptr : names.values.find(name) != nullptr) module = subject;
  }
  return {analysis.source_of(module).path(), sort, std::string(analysis.text(name))};
}

}  // namespace

std::optional<Identity> identity_of(const Analysis& analysis, const Mention& mention) {
  using Found = std::optional<Identity>;
  const check::Program& program = analysis.program;
  const auto named = [&](ModuleId module, Sort sort, Symbol name) {
    return module ? Found(top_level(analysis, module, sort, name)) : std::nullopt;
  };
  Found found = std::visit(
      Overloaded{
          [&](VariableEntity variable) -> Found {
            const SourceFile& source = analysis.source_of(variable.module);
            const Span span = analysis.project.modules[variable.module].syntax.patterns[variable.pattern].span;
            return Identity{source.path(), Sort::Variable, std::string(source.slice(span)), span.begin};
          },
          [&](check::FunctionId id) {
            id = declared_method(analysis, id);
            return named(program.functions[id].module, Sort::Value, analysis.environment().syntax_of(id).name.symbol);
          },
          [&](check::ConstantId id) {
            const check::Constant& constant = program.constants[id];
            const ast::Module& home = analysis.project.modules[constant.module].syntax;
            return named(constant.module, Sort::Value, home.constants[constant.index].name.symbol);
          },
          [&](check::Constructor constructor) {
            const check::TypeDefinition& type = program.definitions[constructor.definition];
            return named(type.module, Sort::Value, type.variants[constructor.variant].name);
          },
          [&](FieldEntity field) {
            const check::TypeDefinition& type = program.definitions[field.constructor.definition];
            Found owner = named(type.module, Sort::Type, type.name);
            if (owner) owner->label = analysis.text(type.variants[field.constructor.variant].fields[field.index].label);
            return owner;
          },
          [&](TypeEntity type) { return named(type.module, Sort::Type, type.name); },
          [&](ModuleId module) { return module ? Found({analysis.source_of(module).path(), Sort::Module}) : Found(); },
          [](const auto&) { return Found(); },
      },
      mention.entity);
  if (found && mention.label) found->label = analysis.text(mention.label);
  return found;
}

std::vector<Mention> mentions_of(const Analysis& analysis, const Identity& identity) {
  std::set<std::string_view> spellings{identity.spelling()};
  for (const ast::Import& import : analysis.syntax().imports) {
    if (identity.sort == Sort::Module) spellings.insert(analysis.text(import.path.symbol));
    if (identity.sort == Sort::Module && import.local_name) spellings.insert(analysis.text(import.local_name.symbol));
    for (const ast::ImportedName& imported : import.names) {
      if (imported.alias && analysis.text(imported.name.symbol) == identity.name)
        spellings.insert(analysis.text(imported.alias.symbol));
    }
  }
  std::vector<Mention> all =
      find_mentions(analysis, [&](Span span) { return spellings.contains(analysis.source().slice(span)); });
  std::erase_if(all, [&](const Mention& mention) { return identity_of(analysis, mention) != identity; });
  std::ranges::sort(all, {}, [](const Mention& mention) { return mention.span.begin; });
  return all;
}

bool is_declaration(const Analysis& analysis, const Mention& mention) {
  const ast::Module& syntax = analysis.syntax();
  if (mention.label) {
    const auto declares = [&](const ast::Parameter& parameter) { return parameter.label.span == mention.span; };
    return std::ranges::any_of(
        syntax.functions, [&](const ast::Function& each) { return std::ranges::any_of(each.parameters, declares); });
  }
  const Description description = describe(analysis, mention.entity);
  return description.module == analysis.module && description.span == mention.span;
}

}  // namespace xo::query

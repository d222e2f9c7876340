#include "repl/documentation.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"
#include "query/entity.hpp"

namespace xo::repl {
namespace {

void add_description(std::string& out, const query::Analysis& analysis, const query::Entity& entity) {
  const query::Description found = query::describe(analysis, entity);
  if (found.signature.empty()) return;
  append(out, out.empty() ? "" : "\n", found.signature, '\n');
  if (!found.documentation.empty()) append(out, '\n', found.documentation, '\n');
}

// A type and a constructor may share a name. The session does not know which module a type is from.
std::string describe_name(const query::Analysis& analysis, const check::Namespace& names, ModuleId home, Symbol name) {
  std::string out;
  const auto is_visible = [&](const check::Declared* found) {
    return found != nullptr && (!home || (found->is_public && !found->is_imported));
  };
  if (const check::DeclaredType* type = names.types.find(name); is_visible(type)) {
    const check::DefinitionId definition =
        analysis.program.types.definition(analysis.program.types.resolve(type->type));
    if (home) add_description(out, analysis, query::TypeEntity{home, name});
    if (!home && definition)
      add_description(out, analysis,
                      query::TypeEntity{analysis.program.definitions[definition].module,
                                        analysis.program.definitions[definition].name});
  }
  if (const check::DeclaredValue* value = names.values.find(name); is_visible(value))
    add_description(out, analysis, query::entity_of(analysis, value->reference));
  return out;
}

std::string describe_module(const query::Analysis& analysis, ModuleId module) {
  std::string out;
  add_description(out, analysis, module);
  std::vector<std::string_view> names;
  for (const auto& [name, value] : analysis.environment().namespaces[module].values) {
    if (value.is_public && !value.is_imported) names.push_back(analysis.text(name));
  }
  std::ranges::sort(names);
  return concat(out, '\n', join(names, ", ", std::identity()), '\n');
}

// `list` is `gleam/list`, unless the session has imported another module as that.
std::string path_of(const GrowingProgram& program, std::string_view module) {
  const check::Environment& environment = program.environment();
  const ModuleId* imported = environment.session_imports.find(environment.context.symbols.find(module));
  if (imported != nullptr && *imported)
    return std::string(environment.context.symbols[program.project().modules[*imported].name]);
  std::vector<std::string_view> standard = project::standard_modules();
  std::ranges::stable_sort(standard, {}, [](std::string_view each) { return std::ranges::count(each, '/'); });
  const auto found = std::ranges::find(standard, module, project::last_part);
  return std::string(found == standard.end() ? module : *found);
}

}  // namespace

std::optional<std::string> documentation_of(GrowingProgram& program, std::string_view name, const std::string& path) {
  const check::Environment& environment = program.environment();
  const Symbols& symbols = environment.context.symbols;
  const size_t dot = name.find('.');
  const bool is_own = environment.session.values.find(symbols.find(name)) != nullptr ||
                      environment.session.types.find(symbols.find(name)) != nullptr;
  const ModuleId entry =
      program.add(path, is_own ? "" : concat("import ", path_of(program, name.substr(0, dot)), " as _"));
  if (!entry) return std::nullopt;
  program.pass_over();
  const query::Analysis analysis(environment, entry);
  const ModuleId module = is_own ? ModuleId() : program.project().modules[entry].imports.front();
  std::string text;
  if (is_own) text = describe_name(analysis, environment.session, {}, symbols.find(name));
  if (module && dot == std::string_view::npos) text = describe_module(analysis, module);
  if (module && dot != std::string_view::npos)
    text = describe_name(analysis, environment.namespaces[module], module, symbols.find(name.substr(dot + 1)));
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace xo::repl

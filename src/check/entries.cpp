#include "check/entries.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"

namespace xo::check {
namespace {

// Visits a type and its parts once each. `visit` may give more types to visit.
void walk(const Types& types, TypeId root, const auto& visit) {
  std::unordered_set<TypeId> seen;
  for (std::vector pending{root}; !pending.empty();) {
    const TypeId type = types.resolve(pending.back());
    pending.pop_back();
    if (!seen.insert(type).second) continue;
    pending.append_range(types.arguments(type));
    visit(type, pending);
  }
}

std::vector<TypeId> variables_in(const Types& types, TypeId root) {
  std::vector<TypeId> variables;
  walk(types, root, [&](TypeId type, auto&) {
    if (types.kind(type) == TypeKind::Variable) variables.push_back(type);
  });
  return variables;
}

// Whether the value could be given something of a type that is not known: it may hold an array of those, or code that
// has been compiled without knowing it.
bool could_receive(const ModuleState& state, TypeId root) {
  bool found = false;
  walk(state.types, root, [&](TypeId type, std::vector<TypeId>& pending) {
    if (variables_in(state.types, type).empty()) return;
    found |= state.types.kind(type) == TypeKind::Function;
    if (state.types.kind(type) != TypeKind::Named) return;
    const TypeDefinition& definition = state.program.definitions[state.types.definition(type)];
    found |= state.environment.is(type, Known::Array);
    if (definition.representation) pending.push_back(definition.representation);
    for (const Variant& variant : definition.variants) {
      for (const Field& field : variant.fields) pending.push_back(field.type);
    }
  });
  return found;
}

void keep_last_value(ModuleState& entry) {
  const ast::ExprId shown = shown_statement(entry.syntax);
  if (!shown) return;
  const TypeId type = entry.types.without_variants(entry.typed.expr_types[shown]);
  const std::vector<TypeId> unknown = variables_in(entry.types, type);
  if (!unknown.empty() && could_receive(entry, type)) return;
  for (const TypeId variable : unknown) entry.types.set_role(variable, Role::Generic);
  const Symbol name = entry.environment.context.symbols.intern(last_value_name);
  entry.typed.last_value = entry.program.globals.add({entry.id, name, type});
  entry.environment.globals.add({.span = entry.span(shown)});
}

bool is_last_value(const Program& program, const DeclaredValue& value) {
  const auto* global = std::get_if<GlobalId>(&value.reference);
  return global != nullptr && program.modules[program.globals[*global].module].last_value == *global;
}

template <typename Item>
void add_all(SymbolMap<Item>& session, const SymbolMap<Item>& entry) {
  for (const auto& [name, item] : entry) (session[name] = item).entity = {};
}

}  // namespace

ast::ExprId shown_statement(const ast::Module& entry) {
  if (entry.statements.empty()) return {};
  const auto is_for_effect = []<typename Node>(const Node&) {
    return std::is_same_v<Node, ast::Let> || std::is_same_v<Node, ast::Assign> || std::is_same_v<Node, ast::Assert> ||
           std::is_same_v<Node, ast::Loop> || std::is_same_v<Node, ast::For>;
  };
  // The statements after `use` are part of it.
  const auto use = std::ranges::find_if(
      entry.statements, [&](ast::ExprId each) { return std::holds_alternative<ast::Use>(entry.exprs[each].node); });
  const ast::ExprId last = use == entry.statements.end() ? entry.statements.back() : *use;
  return std::visit(is_for_effect, entry.exprs[last].node) ? ast::ExprId() : last;
}

std::vector<GlobalId> globals_of(const Program& program, ModuleId module) {
  std::vector<GlobalId> globals;
  for (size_t index = program.globals.size(); index-- > 0 && program.globals[GlobalId(index)].module >= module;) {
    if (program.globals[GlobalId(index)].module == module && program.modules[module].last_value != GlobalId(index))
      globals.emplace_back(index);
  }
  std::ranges::reverse(globals);
  return globals;
}

void begin_entry(ModuleState& entry) {
  Environment& environment = entry.environment;
  if (const ModuleId refused = std::exchange(environment.open_entry, entry.id))
    std::erase_if(environment.impls,
                  [&](const auto& each) { return entry.program.impls[each.second].module == refused; });
  for (const auto& [name, module] : environment.session_imports) {
    if (entry.imports.find(name) == nullptr)
      entry.imports[name] = {.names = module ? &environment.namespaces[module] : &environment.prelude};
  }
}

void settle_globals(ModuleState& entry) {
  if (entry.error_count > 0) return;
  for (const GlobalId id : globals_of(entry.program, entry.id)) {
    const Global& global = entry.program.globals[id];
    const GlobalDetails& details = entry.environment.globals[id];
    const std::vector<TypeId> unknown = variables_in(entry.types, global.type);
    if (!unknown.empty() && (global.is_mutable || could_receive(entry, global.type))) {
      Diagnostic& error = entry.report(Code::UnsettledType, details.span,
                                       concat("the type of ", entry.quote(global.name), " is not fully known"));
      error.label = concat("this is ", entry.quote(global.type));
      error.hint = "annotate it, because later entries cannot settle it; a function that `fn` declares can be generic";
    }
    for (const TypeId variable : unknown) entry.types.set_role(variable, Role::Generic);
  }
  keep_last_value(entry);
}

void accept_entry(Environment& environment, ModuleId entry) {
  environment.open_entry = {};
  add_all(environment.session.values, environment.namespaces[entry].values);
  add_all(environment.session.types, environment.namespaces[entry].types);
  for (const GlobalId global : globals_of(environment.program, entry))
    environment.session.values[environment.program.globals[global].name] = {{}, global};
  if (const GlobalId last = environment.program.modules[entry].last_value) {
    const Symbol name = environment.program.globals[last].name;
    const DeclaredValue* earlier = environment.session.values.find(name);
    if (earlier == nullptr || is_last_value(environment.program, *earlier))
      environment.session.values[name] = {{}, last};
  }
  const project::Module& module = environment.project.modules[entry];
  for (size_t index = 0; index < module.imports.size(); ++index) {
    if (const ast::Name name = module.syntax.imports[index].local_name)
      environment.session_imports[name.symbol] = module.imports[index];
  }
}

}  // namespace xo::check

// Exports what the FFI files that a program reaches import from its modules.
//
// JavaScript has one copy of a generic function, which takes any values. So each type parameter stands for `Object`,
// whose values stay with the host:
//
//   import { map } from "./list.mjs"   =>   export list.map: fn(List(Object), fn(Object) -> Object) -> List(Object)
#include "project/scripts.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "core/boundary/boundary.hpp"
#include "core/boundary/leading.hpp"

namespace xo::core {
namespace {

// Adds the type parameters within a type that are not among `seen`, which gains all of its generic parts.
void find_parameters(const Types& types, TypeId type, std::set<TypeId>& seen, std::vector<TypeId>& found) {
  if (!types[type].is_generic || !seen.insert(type).second) return;
  if (types[type].kind == TypeKind::Parameter) found.push_back(type);
  for (const TypeId argument : types[type].arguments) find_parameters(types, argument, seen, found);
}

}  // namespace

void Boundary::study_scripts() {
  const auto forgets_types = [](const Function& function) {
    return function.is_pending || function.info.hook == Hook::Cast;
  };
  if (std::ranges::any_of(program_.functions, forgets_types)) forgets_types_ = leading_to(program_, forgets_types);
  std::vector<TypeId> found;
  for (const Global& global : program_.globals) find_parameters(program_.types, global.type, types_of_globals_, found);
  if (!program_.scripts) return;
  interface_.scripts = program_.scripts;
  calls_scripts_ = leading_to(program_, [](const Function& function) {
    return function.info.import && function.info.import->kind == Import::Kind::JavaScript;
  });
  is_unimplemented_ = leading_to(program_, [](const Function& function) { return !function.declaration.empty(); });
  needs_start_ = leading_to(program_, [&](const Function& function) {
    return std::ranges::any_of(function.nodes, [&](const Node& node) {
      return (node.op == Op::Global || node.op == Op::SetGlobal) && !program_.globals[node.global()].initial;
    });
  });
}

void Boundary::fix_open_types(const Function& function, Substitution& substitution) {
  const auto fix = [&](const Table<FunctionId, bool>& may_give, Hook maker) {
    if (may_give.empty()) return;
    std::set<TypeId> seen = types_of_globals_;
    std::vector<TypeId> open;
    for (const Node& node : function.nodes) {
      if (!names_function(node) || node.target >= may_give.size() || !may_give[node.function()]) continue;
      find_parameters(program_.types, node.type, seen, open);
      for (const NodeId child : node.children) find_parameters(program_.types, function.nodes[child].type, seen, open);
    }
    for (const TypeId parameter : open) {
      if (!substitution.contains(parameter)) substitution[parameter] = program_.result_of(maker);
    }
  };
  fix(calls_scripts_, Hook::AsObject);
  fix(forgets_types_, Hook::FromView);
}

void Boundary::refuse_replaced_type(const FunctionInfo& import) {
  Diagnostic& error =
      context_.diagnostics.report(Code::InvalidFfi, import.location,
                                  concat('`', import.import->replaced_type, "` cannot cross to or from an FFI file"));
  error.notes.emplace_back(
      "xo has its own version of that type's package, so its values are not what the file expects.");
  error.hint =
      program_.follows_javascript
          ? "convert the value in Gleam"
          : R"(convert the value in Gleam, or for JSON, a regular expression or an array set `target = "javascript"` in `gleam.toml`)";
}

void Boundary::reach_scripts(const project::ScriptLink& first) {
  for (std::vector pending{&first}; !pending.empty();) {
    const project::ScriptLink& link = *pending.back();
    pending.pop_back();
    if (!link.target) continue;
    const project::Script& script = program_.scripts->all[link.target];
    if (script.kind == project::Script::Kind::Module) export_offers(script.path, link);
    if (!interface_.reached_scripts.insert(link.target).second) continue;
    for (const project::ScriptLink& next : script.links) pending.push_back(&next);
  }
}

void Boundary::export_offers(const std::string& module, const project::ScriptLink& link) {
  std::set<std::string_view> wanted;
  std::set<std::string_view> required;
  for (const project::ScriptName& name : link.names) (name.is_required ? required : wanted).insert(name.text);
  for (const auto& [name, offer] : program_.offers[module]) {
    if (!link.takes_all && !wanted.contains(name) && !required.contains(name)) continue;
    // The official target leaves out a function that needs Erlang.
    if (offer.function && is_unimplemented_[offer.function] && !required.contains(name)) continue;
    auto [entry, is_new] = interface_.script_exports[module].try_emplace(name);
    if (!is_new) continue;
    entry->second.refusal = offer.refusal;
    if (offer.function) export_offer(entry->second, concat(module, '.', name), offer.function);
  }
}

void Boundary::export_offer(ScriptExport& made, const std::string& name, FunctionId id) {
  const Function& generic = program_.functions[id];
  Substitution nothing;
  const auto at_objects = [&](TypeId type) {
    return program_.types.substitute(type, nothing, program_.result_of(Hook::AsObject));
  };
  Function signature{.parameters = generic.parameters, .result = at_objects(generic.result)};
  for (const Variable& variable : generic.variables)
    signature.variables.add({variable.name, at_objects(variable.type)});
  made.name = name;
  made.kind = generic.is_constant ? HostExport::Kind::Constant : HostExport::Kind::Function;
  made.needs_start = needs_start_[id];
  if (const HostTypeId obstacle = describe(made, signature, Style::Official)) {
    made.refusal = concat('`', types_[obstacle].text, "` cannot cross to or from the host.");
    return;
  }
  Glue glue = start(concat(name, "/script"), generic.info.location);
  Node call{generic.is_constant ? Op::Constant : Op::Call, signature.result, id.index};
  add_export(name, serve(glue, made.parameters, made.result, [&](NodeList arguments) {
               call.children = std::move(arguments);
               return glue.add(call);
             }));
}

}  // namespace xo::core

#include "core/lower/hoist.hpp"

#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/extract.hpp"

namespace xo::core {
namespace {

class Hoister {
 public:
  Hoister(Function& whole, std::span<const NestedFunction> nested) : whole_(whole), scopes_(nested.size() + 1) {
    for (size_t index = 0; index < nested.size(); ++index) places_[nested[index].id] = ScopeId(index + 1);
    survey(ScopeId(0), whole.parameters, whole.body);
    for (const NestedFunction& function : nested) survey(places_[function.id], function.parameters, function.body);
    spread_captures();
    for (auto [node, scope] : entries_) pass_captures(node, scope);
  }

  const std::set<VariableId>& captures(FunctionId nested) { return scopes_[places_[nested]].captures; }

 private:
  // A nested function, a lambda, or the function around them all.
  using ScopeId = Id<struct ScopeTag>;
  struct Scope {
    std::unordered_set<VariableId> bound;
    std::set<VariableId> captures;
    // The scopes that call this one, or that make it.
    std::set<ScopeId> users;
  };

  void survey(ScopeId scope, std::span<const VariableId> parameters, NodeId body) {
    scopes_[scope].bound.insert_range(parameters);
    survey(scope, body);
  }

  void survey(ScopeId scope, NodeId id) {
    const Node& node = whole_.nodes[id];
    if (node.op == Op::Lambda) {
      const ScopeId inner = scopes_.add({.users = {scope}});
      entries_.emplace_back(id, inner);
      return survey(inner, node.children[0]);
    }
    if (node.op == Op::Variable) pending_.emplace_back(scope, node.variable());
    if (node.op == Op::Let) scopes_[scope].bound.insert(node.variable());
    if (node.op == Op::Handler) {
      for (NodeId parameter : node.children.first(node.children.size() - 1))
        scopes_[scope].bound.insert(whole_.nodes[parameter].variable());
    }
    if (auto callee = node.op == Op::Call ? places_.find(node.function()) : places_.end(); callee != places_.end()) {
      scopes_[callee->second].users.insert(scope);
      entries_.emplace_back(id, callee->second);
    }
    for (NodeId child : node.children) survey(scope, child);
  }

  void spread_captures() {
    while (!pending_.empty()) {
      const auto [id, variable] = pending_.back();
      pending_.pop_back();
      Scope& scope = scopes_[id];
      if (scope.bound.contains(variable) || !scope.captures.insert(variable).second) continue;
      for (ScopeId user : scope.users) pending_.emplace_back(user, variable);
    }
  }

  void pass_captures(NodeId entry, ScopeId scope) {
    if (whole_.nodes[entry].op == Op::Lambda) whole_.nodes[entry].children.truncate(1);
    for (VariableId variable : scopes_[scope].captures) {
      NodeId read = whole_.nodes.add({Op::Variable, whole_.variables[variable].type, variable.index});
      whole_.nodes[entry].children.push_back(read);
    }
  }

  Function& whole_;
  Table<ScopeId, Scope> scopes_;
  std::unordered_map<FunctionId, ScopeId> places_;
  // Each Lambda and each call of a nested function, with the scope that it leads to.
  std::vector<std::pair<NodeId, ScopeId>> entries_;
  // The variables that each scope needs, whether or not it binds them.
  std::vector<std::pair<ScopeId, VariableId>> pending_;
};

}  // namespace

Function hoist(Program& program, Function whole, std::span<const NestedFunction> nested) {
  if (nested.empty()) return whole;
  Hoister hoister(whole, nested);
  const auto unchanged = [](Node&) {};
  for (const NestedFunction& function : nested) {
    std::vector<VariableId> parameters = function.parameters;
    parameters.append_range(hoister.captures(function.id));
    program.functions[function.id] =
        extract(whole, function.info, parameters, whole.nodes[function.body].type, function.body, unchanged);
  }
  Function rest = extract(whole, whole.info, whole.parameters, whole.result, whole.body, unchanged);
  rest.is_constant = whole.is_constant;
  return rest;
}

}  // namespace xo::core

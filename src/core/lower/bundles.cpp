// Each lambda of a `use` chain captures all the names above it. So one that has many and needs few of them itself gets
// the rest as a bundle, which may hold earlier bundles.
//
//   fn [a, b, ... p](q) { next(fn [a, b, ... q](r) { a + r }) }
//     =>   let all = #(a, b, ... p)   fn [all](q) { next(fn [all, q](r) { let a = all.0   a + r }) }
//
// A lambda takes a bundle only if it captures all that is in it, so it keeps nothing alive that it did not before.
#include "core/lower/bundles.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "core/extract.hpp"

namespace xo::core {
namespace {

// A tuple of this many values is a cell.
constexpr size_t smallest_bundle = 16;
// They become parameters, which engines limit.
constexpr size_t most_loose_captures = 64;

bool captures_many(const Node& node) {
  return node.op == Op::Lambda && node.children.size() > smallest_bundle;
}

class Bundler {
 public:
  Bundler(Types& types, Function& function) : types_(types), function_(function) {}

  void run() {
    Scope outermost;
    visit(function_.body, outermost);
  }

 private:
  // The body of one lambda, or of the function.
  struct Scope {
    // For each variable that comes in a bundle, the one that was captured.
    std::map<VariableId, VariableId> carriers;
    std::set<VariableId> unpacked;
    NodeList unpacking;
  };

  struct Member {
    VariableId bundle;
    uint32_t index;
  };
  using Members = std::map<VariableId, Member>;

  NodeId read(VariableId variable) {
    return function_.nodes.add({Op::Variable, function_.variables[variable].type, variable.index});
  }

  NodeId bind(VariableId variable, Node value) {
    const NodeId made = function_.nodes.add(std::move(value));
    return function_.nodes.add({.op = Op::Let, .type = nil_type, .target = variable.index, .children = {made}});
  }

  // The node keeps its id, and becomes a sequence.
  void prepend(NodeList steps, NodeId id) {
    Node last = function_.nodes[id];
    const TypeId type = last.type;
    steps.push_back(function_.nodes.add(std::move(last)));
    function_.nodes[id] = {.op = Op::Sequence, .type = type, .children = std::move(steps)};
  }

  void unpack(VariableId variable, VariableId carrier, Scope& scope) {
    if (variable == carrier || !scope.unpacked.insert(variable).second) return;
    const auto [bundle, index] = members_.at(variable);
    unpack(bundle, carrier, scope);
    const TypeId type = function_.variables[variable].type;
    scope.unpacking.push_back(
        bind(variable, {.op = Op::Field, .type = type, .target = index, .children = {read(bundle)}}));
  }

  void need(VariableId variable, Scope& scope) {
    if (const auto found = scope.carriers.find(variable); found != scope.carriers.end())
      unpack(variable, found->second, scope);
  }

  void visit(NodeId id, Scope& scope) {
    const Node node = function_.nodes[id];
    if (node.op == Op::Lambda) return visit_lambda(id, node, scope);
    if (node.op == Op::Variable) need(node.variable(), scope);
    for (const NodeId child : node.children) visit(child, scope);
  }

  void find_own_uses(NodeId id, std::set<VariableId>& used) const {
    const Node& node = function_.nodes[id];
    if (node.op == Op::Variable) used.insert(node.variable());
    if (captures_many(node)) return;
    for (const NodeId child : node.children.from(node.op == Op::Lambda ? 1 : 0)) find_own_uses(child, used);
  }

  // What the lambda is given: whole bundles, which `inner` learns of, and other variables.
  std::vector<VariableId> gather(const Node& lambda, Scope& outer, Scope& inner) {
    std::map<VariableId, size_t> wanted;
    for (const NodeId captured : lambda.children.from(1)) {
      if (const auto found = outer.carriers.find(function_.nodes[captured].variable()); found != outer.carriers.end())
        ++wanted[found->second];
    }
    std::erase_if(wanted, [&](const auto& each) { return each.second != sizes_.at(each.first); });
    std::vector<VariableId> given(std::from_range, std::views::keys(wanted));
    for (const NodeId captured : lambda.children.from(1)) {
      const VariableId variable = function_.nodes[captured].variable();
      if (const auto found = outer.carriers.find(variable);
          found != outer.carriers.end() && wanted.contains(found->second)) {
        inner.carriers.insert(*found);
      } else {
        need(variable, outer);
        given.push_back(variable);
      }
    }
    return given;
  }

  // Gives the step that makes the bundle.
  NodeId pack(std::span<const VariableId> parts, Scope& inner) {
    Node tuple{Op::Construct};
    TypeList types;
    for (const VariableId part : parts) {
      tuple.children.push_back(read(part));
      types.push_back(function_.variables[part].type);
    }
    tuple.type = types_.intern(TypeKind::Tuple, types);
    const VariableId bundle = function_.variables.add({.type = tuple.type});
    for (uint32_t index = 0; index < parts.size(); ++index) {
      members_[parts[index]] = {bundle, index};
      if (!sizes_.contains(parts[index])) inner.carriers[parts[index]] = bundle;
    }
    // Bundles are passed on unless they are opened, so all that the lambda was given are among the parts.
    for (auto& [variable, carrier] : inner.carriers) carrier = bundle;
    sizes_[bundle] = inner.carriers.size();
    return bind(bundle, std::move(tuple));
  }

  void visit_lambda(NodeId id, const Node& lambda, Scope& outer) {
    Scope inner;
    std::vector<VariableId> given = gather(lambda, outer, inner);
    const NodeId body = function_.nodes[lambda.children[0]].children.back();
    std::set<VariableId> used;
    if (given.size() >= smallest_bundle && given.size() <= most_loose_captures) find_own_uses(body, used);
    const auto passed_on = std::ranges::stable_partition(given, [&](VariableId each) { return used.contains(each); });
    NodeId packing;
    std::optional<Members> outer_members;
    if (passed_on.size() >= smallest_bundle) {
      outer_members = members_;
      packing = pack(passed_on, inner);
      given.erase(passed_on.begin(), passed_on.end());
      given.push_back(function_.nodes[packing].variable());
    }
    NodeList children{lambda.children[0]};
    for (const VariableId variable : given) children.push_back(read(variable));
    function_.nodes[id].children = std::move(children);
    visit(body, inner);
    if (!inner.unpacking.empty()) prepend(std::move(inner.unpacking), body);
    if (!outer_members) return;
    members_ = std::move(*outer_members);
    prepend({packing}, id);
  }

  Types& types_;
  Function& function_;
  Members members_;
  // How many of the program's own variables each bundle holds, at any depth.
  std::map<VariableId, size_t> sizes_;
};

}  // namespace

Function bundle_captures(Types& types, Function function) {
  if (std::ranges::none_of(function.nodes, captures_many)) return function;
  Bundler(types, function).run();
  // Later stages look at every node, so those that were replaced must go.
  Function kept = extract(function, {}, function.parameters, function.result, function.body, [](Node&) {});
  function.parameters = std::move(kept.parameters);
  function.body = kept.body;
  function.nodes = std::move(kept.nodes);
  function.variables = std::move(kept.variables);
  return function;
}

}  // namespace xo::core

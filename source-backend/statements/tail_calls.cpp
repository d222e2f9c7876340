#include "source-backend/statements/tail_calls.hpp"

#include <algorithm>

#include "source-backend/statements/statements.hpp"

namespace xo::source {
namespace {

// Tells of each node that is in tail position, and is no Sequence, Switch or Join.
void walk_tails(const core::Function& function, NodeId id, bool is_tail, const std::function<void(NodeId)>& visit) {
  const Node& node = function.nodes[id];
  if (node.op == Op::Lambda) return;
  if (is_tail && node.op < Op::Sequence) visit(id);
  for (const NodeId& child : node.children) {
    const bool is_last = &child == &node.children.back();
    const bool passes_on = node.op == Op::Join || (node.op == Op::Switch && &child != node.children.begin()) ||
                           (is_last && (node.op == Op::Sequence || node.op == Op::Case || node.op == Op::Handler));
    walk_tails(function, child, node.op == Op::Return || (is_tail && passes_on), visit);
  }
}

bool may_leave(const core::Function& function, NodeId id) {
  const Node& node = function.nodes[id];
  if (node.op == Op::Return || node.op == Op::Jump) return true;
  return node.op != Op::Lambda &&
         std::ranges::any_of(node.children, [&](NodeId child) { return may_leave(function, child); });
}

}  // namespace

void for_each_tail_call(const core::Function& function, NodeId body, bool through_links,
                        const std::function<void(NodeId)>& visit) {
  if (!body) return;
  walk_tails(function, body, true, [&](NodeId id) {
    while (through_links && function.nodes[id].op == Op::Construct && function.nodes[id].children.size() == 2)
      id = function.nodes[id].children[1];
    if (function.nodes[id].op == Op::Call || function.nodes[id].op == Op::Apply) visit(id);
  });
}

bool is_link(const core::Types& types, const core::Function& function, NodeId id, FunctionId self) {
  const Node& node = function.nodes[id];
  if (node.op != Op::Construct || node.children.empty() || !types.is_list(node.type)) return false;
  const Node& rest = function.nodes[node.children[1]];
  if (may_leave(function, node.children[1])) return false;
  return (rest.op == Op::Call && rest.function() == self) || is_link(types, function, node.children[1], self);
}

bool builds_list(const core::Types& types, const core::Function& function, FunctionId self) {
  bool builds = false;
  if (function.body)
    walk_tails(function, function.body, true, [&](NodeId id) { builds |= is_link(types, function, id, self); });
  return builds;
}

uint32_t TailCycles::place_of(Caller caller) {
  const auto [entry, is_new] = places_.try_emplace(caller, graph_.size());
  if (is_new) graph_.emplace_back();
  return entry->second;
}

void TailCycles::add(Caller from, Caller to) {
  const uint32_t target = place_of(to);
  if (const uint32_t source = place_of(from); source != target) graph_[source].push_back(target);
}

void TailCycles::settle() {
  groups_.assign(graph_.size(), 0);
  for (const Component& component : components(graph_)) {
    for (const uint32_t member : component) groups_[member] = component.size() > 1 ? component.front() + 1 : 0;
  }
}

uint32_t TailCycles::group_of(Caller caller) const {
  const auto found = places_.find(caller);
  return found == places_.end() ? 0 : groups_[found->second];
}

}  // namespace xo::source

// No process can then run for long without a poll, at which the runtime may let another have its turn.
//
//   fn spin(n) { spin(n + 1) }    =>    fn spin(n) { poll(); spin(n + 1) }
//
// This comes before inlining, which would blur where the runtime's inner workings start. Those must not give way, so
// they get copies without polls of the library's functions that they call.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/components.hpp"
#include "core/passes.hpp"

namespace xo::core {
namespace {

// Each function type is a node after the functions, with an edge to each of its closures.
std::vector<bool> find_recursive(Program& program) {
  const size_t first_type = program.functions.size();
  Graph calls(first_type + program.types.size());
  for (const FunctionId id : program.functions.ids()) {
    const Function& function = program.functions[id];
    // Through a failure's handlers, nearly everything could call itself.
    if (function.info.is_sealed || function.info.hook == Hook::Intercept) continue;
    for (const Node& node : function.nodes) {
      if (node.op == Op::Call) calls[id.index].push_back(node.target);
      if (node.op != Op::Apply) continue;
      const TypeId type = function.nodes[node.children[0]].type;
      std::vector<uint32_t>& closures = calls[calls[id.index].emplace_back(first_type + type.index)];
      if (!closures.empty()) continue;
      for (const Variant& closure : program.types.variants(type)) {
        if (closure.code) closures.push_back(closure.code.index);
      }
    }
  }
  return on_cycles(calls);
}

NodeId after_poll(Function& function, NodeId body) {
  const uint32_t offset = function.nodes[body].offset;
  const NodeId poll = function.nodes.add(
      {.op = Op::Primitive, .type = nil_type, .target = std::to_underlying(Primitive::Poll), .offset = offset});
  return function.nodes.add(
      {.op = Op::Sequence, .type = function.nodes[body].type, .offset = offset, .children = {poll, body}});
}

// Every loop has a jump to a handler that starts before the jump does.
void find_loops(const Function& function, NodeId id, std::map<Label, NodeId>& passed, std::set<NodeId>& loops) {
  const Node& node = function.nodes[id];
  if (node.op == Op::Handler) passed[node.label()] = id;
  if (node.op == Op::Jump && passed.contains(node.label())) loops.insert(passed[node.label()]);
  for (const NodeId child : node.children) find_loops(function, child, passed, loops);
}

void poll_in_loops(Function& function) {
  std::map<Label, NodeId> passed;
  std::set<NodeId> loops;
  find_loops(function, function.body, passed, loops);
  for (const NodeId handler : loops) {
    const NodeId body = after_poll(function, function.nodes[handler].children.back());
    function.nodes[handler].children.back() = body;
  }
}

class SteadyCopies {
 public:
  explicit SteadyCopies(Program& program) : program_(program), callers_(program.functions.size()) {
    std::vector<uint32_t> polling;
    for (const FunctionId id : program.functions.ids()) {
      const Function& function = program.functions[id];
      if (function.info.preemption != Preemption::Allowed || function.is_user_code) continue;
      for (const Node& node : function.nodes) {
        if (node.op == Op::Call) callers_[node.target].push_back(id.index);
        if (node.is(Primitive::Poll)) polling.push_back(id.index);
      }
    }
    polls_ = reached_from(callers_, std::move(polling));
  }

  void use_in(FunctionId id) {
    for (Node& node : program_.functions[id].nodes) {
      if (node.is(Primitive::Poll)) node = {Op::Construct, nil_type};
      if (node.op != Op::Call || !polls_[node.target]) continue;
      FunctionId& copy = copies_[node.function()];
      if (!copy) {
        copy = program_.functions.add(Function(program_.functions[node.function()]));
        program_.functions[copy].info.preemption = Preemption::Never;
      }
      node.target = copy.index;
    }
  }

 private:
  Program& program_;
  Graph callers_;
  std::vector<bool> polls_;
  std::map<FunctionId, FunctionId> copies_;
};

}  // namespace

void add_polls(Program& program, FunctionId first) {
  const std::vector<bool> is_recursive = find_recursive(program);
  for (const FunctionId id : program.functions.ids_from(first.index)) {
    Function& function = program.functions[id];
    if (function.info.preemption != Preemption::Allowed || !function.body || function.is_constant) continue;
    poll_in_loops(function);
    // The library's lambdas are also those of its steady copies, and an endless cycle has other code in it.
    if (is_recursive[id.index] && !(function.info.is_lambda && function.info.is_runtime))
      function.body = after_poll(function, function.body);
  }
  SteadyCopies copies(program);
  // The copies come last, and get copies of their own.
  for (FunctionId id = first; id.index < program.functions.size(); ++id.index) {
    if (program.functions[id].info.preemption >= Preemption::OnlyForDepth) copies.use_in(id);
  }
}

}  // namespace xo::core

// Only a call in a cycle of tail calls must replace its caller's frame. The rest stay ordinary calls, which are faster
// and can lend their arguments.
#include "base/components.hpp"
#include "mir/analysis/call_graph.hpp"
#include "mir/count/counting.hpp"

namespace xo::mir {

// In the graph of tail calls, each function type is a node after the functions, with an edge to each of its closures.
void mark_tail_calls(Program& program) {
  const Reach reach = find_reach(program);
  auto node_of = [&](TypeId type) { return static_cast<uint32_t>(program.functions.size()) + type.index; };
  auto callee_of = [&](const Function& caller, const Instruction& call) {
    return call.op == Op::Call ? call.callee.index : node_of(program.type_of(caller, call.operands[0]));
  };
  Graph graph(program.functions.size() + program.types.size());
  for (auto [type, variant] : reach.closures)
    graph[node_of(type)].push_back(program.types.variants(type)[variant].entry.index);
  for (FunctionId id : reach.functions) {
    for (const Block& block : program.functions[id].blocks) {
      if (const Instruction* call = call_in_tail_position(block))
        graph[id.index].push_back(callee_of(program.functions[id], *call));
    }
  }
  std::vector<uint32_t> component_of(graph.size());
  for (const Component& component : components(graph)) {
    for (uint32_t member : component) component_of[member] = component[0];
  }
  for (FunctionId id : reach.functions) {
    for (Block& block : program.functions[id].blocks) {
      if (!call_in_tail_position(block)) continue;
      Instruction& call = block.instructions.back();
      call.is_tail_call = component_of[id.index] == component_of[callee_of(program.functions[id], call)];
    }
  }
}

}  // namespace xo::mir

// Only a call in a cycle of tail calls must replace its caller's frame. The rest stay ordinary calls, which are faster
// and can lend their arguments.
#include "mir/analysis/call_graph.hpp"
#include "mir/count/counting.hpp"

namespace xo::mir {

// In the graph of tail calls, each function type is a node after the functions, with an edge to each of its closures.
void mark_tail_calls(Program& program) {
  const Reach reach = find_reach(program);
  const CallGraph graph(program, reach, [](const Block& block, const Instruction& call) {
    return &call == call_in_tail_position(block);
  });
  const std::vector<CallGraph::Node> leaders = graph.leaders();
  for (FunctionId id : reach.functions) {
    for (Block& block : program.functions[id].blocks) {
      if (!call_in_tail_position(block)) continue;
      Instruction& call = block.instructions.back();
      call.is_tail_call = leaders[id.index] == leaders[graph.callee_of(program.functions[id], call)];
    }
  }
}

}  // namespace xo::mir

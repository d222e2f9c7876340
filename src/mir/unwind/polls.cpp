// Where a program counts down its budget: see src/core/polls.cpp for time, and here for depth.
#include <algorithm>
#include <utility>

#include "mir/analysis/call_graph.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/unwind/unwind.hpp"

namespace xo::mir {
namespace {

bool is_poll(const Instruction& instruction) {
  return instruction.is(Primitive::Poll);
}

// One is enough for each round of a loop, and for each call of a function that recurses.
void trim(Function& function, bool recurses) {
  const auto has_poll = [](const Block& block) { return std::ranges::any_of(block.instructions, is_poll); };
  if (std::ranges::none_of(function.blocks, has_poll)) return;
  const Flow flow(function);
  const Loops loops(function, flow);
  // The nearest block that dominates each one, and kept a poll.
  Table<BlockId, BlockId> polled(function.blocks.size());
  for (const BlockId id : function.blocks.ids()) {
    if (id != entry_block) polled[id] = polled[flow.dominator(id)];
    const BlockId loop = loops.innermost(id);
    bool is_needed = (loop || recurses) && !(polled[id] && loops.innermost(polled[id]) == loop);
    std::erase_if(function.blocks[id].instructions, [&](const Instruction& instruction) {
      if (!is_poll(instruction)) return false;
      if (is_needed) polled[id] = id;
      return !std::exchange(is_needed, false);
    });
  }
}

}  // namespace

void trim_polls(Program& program) {
  const Reach reach = find_reach(program);
  const std::vector<bool> recurses = on_cycles(CallGraph(program, reach).edges);
  for (const FunctionId id : reach.functions) trim(program.functions[id], recurses[id.index]);
}

void poll_for_depth(Program& program) {
  const Reach reach = find_reach(program);
  const CallGraph graph(program, reach);
  const std::vector<CallGraph::Node> leaders = graph.leaders();
  // The runtime's own recursion is shallow, and some of it is where nothing could be saved.
  std::vector<bool> may_be_deep(leaders.size());
  for (const FunctionId id : reach.functions) {
    if (program.functions[id].info.preemption != core::Preemption::Never) may_be_deep[leaders[id.index]] = true;
  }
  for (const FunctionId id : reach.functions) {
    if (!may_be_deep[leaders[id.index]]) continue;
    Function& function = program.functions[id];
    for (Block& block : function.blocks) {
      const Instruction* tail_call = call_in_tail_position(block);
      for (Instruction& instruction : std::exchange(block.instructions, {})) {
        const bool deepens = instruction.is_call() && &instruction != tail_call &&
                             leaders[graph.callee_of(function, instruction)] == leaders[id.index];
        if (deepens)
          block.instructions.push_back({.op = Op::Primitive, .primitive = Primitive::Poll, .place = instruction.place});
        block.instructions.push_back(std::move(instruction));
        if (deepens) block.instructions.push_back({.op = Op::Primitive, .primitive = Primitive::Refund});
      }
    }
  }
}

}  // namespace xo::mir

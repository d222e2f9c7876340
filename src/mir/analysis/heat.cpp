#include "mir/analysis/heat.hpp"

#include <algorithm>
#include <ranges>

#include "mir/analysis/call_graph.hpp"
#include "mir/analysis/flow.hpp"

namespace xo::mir {

Table<BlockId, uint32_t> find_loop_depths(const Function& function) {
  const Loops loops(function, Flow(function));
  Table<BlockId, uint32_t> depths(function.blocks.size());
  for (const BlockId id : function.blocks.ids()) {
    const BlockId header = loops.innermost(id);
    const BlockId outer = header == id ? loops.parent(id) : header;
    depths[id] = (outer ? depths[outer] : 0) + (header == id ? 1 : 0);
  }
  return depths;
}

// Who calls a closure or an export is unknown, so each counts as the body of one loop.
Table<FunctionId, uint32_t> find_heat(const Program& program) {
  Table<FunctionId, uint32_t> heat(program.functions.size());
  const auto warm = [&](FunctionId id, uint32_t least) {
    if (id) heat[id] = std::max(heat[id], least);
  };
  for (const FunctionId entry : program.entries) warm(entry, 1);
  for (const Export& exported : program.exports) warm(exported.function, 1);
  const Graph calls = direct_calls(program);
  for (const Component& component : components(calls) | std::views::reverse) {
    uint32_t common = 0;
    for (const uint32_t member : component) common = std::max(common, heat[FunctionId(member)]);
    if (is_cycle(calls, component)) ++common;
    for (const uint32_t member : component) {
      if (calls[member].empty()) continue;
      const Function& function = program.functions[FunctionId(member)];
      const Table<BlockId, uint32_t> depths = find_loop_depths(function);
      for (const BlockId block : function.blocks.ids()) {
        if (function.blocks[block].is_cold) continue;
        for (const Instruction& call : function.blocks[block].instructions) warm(call.callee, common + depths[block]);
      }
    }
    for (const uint32_t member : component) heat[FunctionId(member)] = common;
  }
  return heat;
}

}  // namespace xo::mir

// Tarjan's algorithm, with a stack of its own because call chains can be long.
#include "base/components.hpp"

#include <algorithm>

namespace xo {

Components find_components(const Graph& graph) {
  constexpr uint32_t unset = UINT32_MAX;
  struct Visit {
    uint32_t node;
    uint32_t next_edge;
    // The node's place in `open`.
    uint32_t depth;
  };
  Components result{.component_of = std::vector(graph.size(), unset), .on_cycle = std::vector(graph.size(), false)};
  // The shallowest place in `open` that each node is known to reach.
  std::vector<uint32_t> lowest(graph.size(), unset);
  std::vector<uint32_t> open;
  std::vector<Visit> path;
  auto enter = [&](uint32_t node) {
    lowest[node] = static_cast<uint32_t>(open.size());
    path.push_back({node, 0, lowest[node]});
    open.push_back(node);
  };

  for (uint32_t root = 0; root < graph.size(); ++root) {
    if (lowest[root] == unset) enter(root);
    while (!path.empty()) {
      auto& [node, next_edge, depth] = path.back();
      if (next_edge < graph[node].size()) {
        uint32_t target = graph[node][next_edge];
        if (lowest[target] == unset) {
          enter(target);
          continue;
        }
        ++next_edge;
        if (result.component_of[target] == unset) {
          lowest[node] = std::min(lowest[node], lowest[target]);
          result.on_cycle[node] = true;
        }
        continue;
      }
      if (lowest[node] == depth) {
        result.members.emplace_back(open.begin() + depth, open.end());
        for (uint32_t member : result.members.back()) {
          result.component_of[member] = static_cast<uint32_t>(result.members.size() - 1);
        }
        open.resize(depth);
      }
      path.pop_back();
    }
  }
  return result;
}

}  // namespace xo

#pragma once

#include <cstdint>
#include <vector>

namespace xo {

// For each node, the nodes that it has an edge to.
using Graph = std::vector<std::vector<uint32_t>>;

struct Components {
  // The strongly connected components, each after those that it reaches.
  std::vector<std::vector<uint32_t>> members;
  // For each node, the index of its component.
  std::vector<uint32_t> component_of;
  // For each node, whether it can reach itself.
  std::vector<bool> on_cycle;
};

Components find_components(const Graph& graph);

}  // namespace xo

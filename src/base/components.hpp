#pragma once

#include <cstdint>
#include <vector>

namespace xo {

// The successors of each node.
using Graph = std::vector<std::vector<uint32_t>>;
using Component = std::vector<uint32_t>;

// The strongly connected components, each after those that it leads to.
//
// The search starts from node 0 and follows the last edge of a node first. A component lists its nodes as the search
// leaves them. This is the order in which the official compiler infers a recursive group, and it decides which types
// are known in time for a field access.
std::vector<Component> components(const Graph& graph);

bool is_cycle(const Graph& graph, const Component& component);

// These say of each node whether it lies on a cycle, and whether any of some nodes leads to it.
std::vector<bool> on_cycles(const Graph& graph);
std::vector<bool> reached_from(const Graph& graph, std::vector<uint32_t> nodes);

Graph reversed(const Graph& graph);

}  // namespace xo

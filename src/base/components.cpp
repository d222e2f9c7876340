#include "base/components.hpp"

#include <algorithm>

namespace xo {
namespace {

// Tarjan's algorithm, with an explicit stack.
class ComponentSearch {
 public:
  explicit ComponentSearch(const Graph& graph) : graph_(graph), lowest_(graph.size(), unvisited) {}

  std::vector<Component> run() && {
    for (uint32_t root = 0; root < graph_.size(); ++root) {
      if (lowest_[root] == unvisited) enter(root);
      while (!path_.empty()) step();
    }
    return std::move(components_);
  }

 private:
  static constexpr uint32_t unvisited = 0;
  static constexpr uint32_t assigned = UINT32_MAX;

  struct Visit {
    uint32_t node;
    uint32_t number;
    size_t edges_left;
    size_t finished_before;
  };

  void enter(uint32_t node) {
    lowest_[node] = ++visits_;
    path_.push_back({node, visits_, graph_[node].size(), finished_.size()});
  }

  void step() {
    Visit& visit = path_.back();
    if (visit.edges_left == 0) {
      leave();
      return;
    }
    const uint32_t next = graph_[visit.node][visit.edges_left - 1];
    if (lowest_[next] == unvisited) {
      enter(next);
      return;
    }
    lowest_[visit.node] = std::min(lowest_[visit.node], lowest_[next]);
    --visit.edges_left;
  }

  void leave() {
    const Visit visit = path_.back();
    path_.pop_back();
    finished_.push_back(visit.node);
    if (lowest_[visit.node] != visit.number) return;
    const auto first = finished_.begin() + static_cast<ptrdiff_t>(visit.finished_before);
    for (const uint32_t node : components_.emplace_back(first, finished_.end())) lowest_[node] = assigned;
    finished_.resize(visit.finished_before);
  }

  const Graph& graph_;
  // For each node, the lowest visit number that it is known to reach.
  std::vector<uint32_t> lowest_;
  uint32_t visits_ = 0;
  std::vector<Visit> path_;
  // The nodes that the search has left and that are in no component yet.
  std::vector<uint32_t> finished_;
  std::vector<Component> components_;
};

}  // namespace

std::vector<Component> components(const Graph& graph) {
  return ComponentSearch(graph).run();
}

bool is_cycle(const Graph& graph, const Component& component) {
  return component.size() > 1 || std::ranges::contains(graph[component.front()], component.front());
}

std::vector<bool> on_cycles(const Graph& graph) {
  std::vector<bool> marks(graph.size());
  for (const Component& component : components(graph)) {
    if (!is_cycle(graph, component)) continue;
    for (const uint32_t member : component) marks[member] = true;
  }
  return marks;
}

std::vector<bool> reached_from(const Graph& graph, std::vector<uint32_t> nodes) {
  std::vector<bool> reached(graph.size());
  while (!nodes.empty()) {
    const uint32_t node = nodes.back();
    nodes.pop_back();
    if (!reached[node]) nodes.append_range(graph[node]);
    reached[node] = true;
  }
  return reached;
}

Graph reversed(const Graph& graph) {
  Graph turned(graph.size());
  for (uint32_t from = 0; from < graph.size(); ++from) {
    for (const uint32_t to : graph[from]) turned[to].push_back(from);
  }
  return turned;
}

}  // namespace xo

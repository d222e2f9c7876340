#include "core/instances/cycles.hpp"

#include <algorithm>

#include "base/components.hpp"

namespace xo::core {

// The graph has what the program constructs, and not what its types declare, which may be endless.
bool can_make_cycles(const Types& types, const Functions& functions) {
  Graph holds(types.size());
  for (const Function& function : functions) {
    for (const Node& node : function.nodes) {
      if (node.op == Op::Primitive && node.primitive() == Primitive::SlotsNew)
        holds[node.type.index].push_back(types[node.type].arguments[0].index);
      if (node.op != Op::Construct && node.op != Op::Lambda) continue;
      for (const NodeId part : node.children.from(node.op == Op::Lambda ? 1 : 0))
        holds[node.type.index].push_back(function.nodes[part].type.index);
    }
  }
  return std::ranges::any_of(components(holds), [&](const Component& component) {
    return is_cycle(holds, component) &&
           std::ranges::any_of(component, [&](uint32_t type) { return types.is_cell(TypeId(type)); });
  });
}

}  // namespace xo::core

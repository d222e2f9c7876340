#include "core/extract.hpp"

#include <unordered_map>
#include <utility>

namespace xo::core {
namespace {

struct Extraction {
  const Function& source;
  const std::function<void(Node&)>& rewrite;
  Function target;
  std::unordered_map<VariableId, VariableId> variables;

  VariableId rename(VariableId variable) {
    VariableId& known = variables[variable];
    if (!known) known = target.variables.add(source.variables[variable]);
    return known;
  }

  NodeId copy(NodeId id) {
    Node node = source.nodes[id];
    rewrite(node);
    if (node.op == Op::Variable || node.op == Op::Let || node.op == Op::Assign)
      node.target = rename(node.variable()).index;
    for (NodeId& child : node.children) child = copy(child);
    return target.nodes.add(std::move(node));
  }
};

}  // namespace

Function extract(const Function& source, FunctionInfo info, std::span<const VariableId> parameters, TypeId result,
                 NodeId body, const std::function<void(Node&)>& rewrite) {
  Extraction extraction{
      source, rewrite, {.info = std::move(info), .is_user_code = source.is_user_code, .result = result}};
  for (VariableId parameter : parameters) extraction.target.parameters.push_back(extraction.rename(parameter));
  extraction.target.body = extraction.copy(body);
  return std::move(extraction.target);
}

}  // namespace xo::core

// Closure conversion. A lambda becomes a function that takes its captures first, and the closure itself becomes a
// variant of its function type that holds them.
//
//   fn adder(n) { fn(x) { x + n } }   =>   fn adder(n) { adder/1(n) }    fn adder/1(n, x) { x + n }
//                                                        ^ a constructor
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "core/passes.hpp"

namespace xo::core {
namespace {

// Copies the part of a function that lies between its lambdas into a function of its own.
class Extraction {
 public:
  Extraction(Program& program, const Function& source, uint32_t& lambda_count)
      : program_(program), source_(source), lambda_count_(lambda_count) {}

  Function extract(FunctionInfo info, std::span<const VariableId> parameters, TypeId result, NodeId body) && {
    target_ = {.info = std::move(info), .is_user_code = source_.is_user_code, .result = result};
    for (VariableId parameter : parameters) target_.parameters.push_back(rename(parameter));
    target_.body = copy(body);
    return std::move(target_);
  }

 private:
  VariableId rename(VariableId variable) {
    VariableId& known = variables_[variable];
    if (!known) known = target_.variables.add(source_.variables[variable]);
    return known;
  }

  NodeId copy(NodeId id) {
    Node node = source_.nodes[id];
    if (node.op == Op::Lambda) {
      lift(node);
      node.op = Op::Construct;
      node.children = node.children.from(1);
    }
    if (node.op == Op::Variable || node.op == Op::Let || node.op == Op::Assign)
      node.target = rename(node.variable()).index;
    for (NodeId& child : node.children) child = copy(child);
    return target_.nodes.add(std::move(node));
  }

  void lift(const Node& lambda) {
    const NodeList& code = source_.nodes[lambda.children[0]].children;
    std::vector<VariableId> parameters;
    for (NodeId captured : lambda.children.from(1)) parameters.push_back(source_.nodes[captured].variable());
    for (size_t index = 0; index + 1 < code.size(); ++index)
      parameters.push_back(source_.nodes[code[index]].variable());
    FunctionInfo info{concat(source_.info.name, '/', ++lambda_count_), source_.info.location};
    if (lambda.offset != no_offset) info.location.span.begin = lambda.offset;
    info.is_lambda = true;
    info.home = source_.info.home;
    Function lifted =
        Extraction(program_, source_, lambda_count_)
            .extract(std::move(info), parameters, program_.types[lambda.type].arguments.back(), code.back());
    Variant& closure = program_.types.variants(lambda.type)[lambda.variant];
    closure.name = lifted.info.name;
    closure.code = program_.functions.add(std::move(lifted));
  }

  Program& program_;
  const Function& source_;
  uint32_t& lambda_count_;
  Function target_;
  std::unordered_map<VariableId, VariableId> variables_;
};

}  // namespace

void close(Program& program) {
  for (FunctionId id : program.functions.ids()) {
    bool has_lambdas = false;
    for (Node& node : program.functions[id].nodes) {
      has_lambdas |= node.op == Op::Lambda;
      if (node.op != Op::FunctionValue) continue;
      node.op = Op::Construct;
      program.types.variants(node.type)[node.variant].name = program.functions[node.function()].info.name;
    }
    if (!has_lambdas) continue;
    Function source = std::move(program.functions[id]);
    uint32_t lambda_count = 0;
    Function closed =
        Extraction(program, source, lambda_count).extract(source.info, source.parameters, source.result, source.body);
    closed.is_constant = source.is_constant;
    program.functions[id] = std::move(closed);
  }
}

}  // namespace xo::core

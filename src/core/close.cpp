// Closure conversion. A lambda becomes a function that takes its captures first, and the closure itself becomes a
// variant of its function type that holds them.
//
//   fn adder(n) { fn(x) { x + n } }   =>   fn adder(n) { adder/1(n) }    fn adder/1(n, x) { x + n }
//                                                        ^ a constructor
#include <utility>

#include "base/text.hpp"
#include "core/extract.hpp"
#include "core/passes.hpp"

namespace xo::core {
namespace {

class Lifter {
 public:
  Lifter(Program& program, const Function& source) : program_(program), source_(source) {}

  // The part of the function that lies between its lambdas.
  Function closed(FunctionInfo info, std::span<const VariableId> parameters, TypeId result, NodeId body) {
    return extract(source_, std::move(info), parameters, result, body, [&](Node& node) {
      if (node.op != Op::Lambda) return;
      lift(node);
      node.op = Op::Construct;
      node.children = node.children.from(1);
    });
  }

 private:
  void lift(const Node& lambda) {
    const NodeList& code = source_.nodes[lambda.children[0]].children;
    std::vector<VariableId> parameters;
    for (NodeId captured : lambda.children.from(1)) parameters.push_back(source_.nodes[captured].variable());
    for (size_t index = 0; index + 1 < code.size(); ++index)
      parameters.push_back(source_.nodes[code[index]].variable());
    FunctionInfo info{concat(source_.info.name, '/', ++lambda_count_), source_.info.location};
    if (lambda.offset != no_offset) info.location.span = {lambda.offset, lambda.offset};
    info.is_lambda = true;
    info.home = source_.info.home;
    info.is_hidden = source_.info.is_hidden;
    info.preemption = source_.info.preemption;
    info.is_runtime = source_.info.is_runtime;
    info.favours_size = source_.info.favours_size;
    Function lifted = closed(std::move(info), parameters, program_.types[lambda.type].arguments.back(), code.back());
    Variant& closure = program_.types.variants(lambda.type)[lambda.variant];
    closure.name = lifted.info.name;
    closure.code = program_.functions.add(std::move(lifted));
  }

  Program& program_;
  const Function& source_;
  uint32_t lambda_count_ = 0;
};

}  // namespace

void close(Program& program, FunctionId first) {
  for (FunctionId id : program.functions.ids_from(first.index)) {
    bool has_lambdas = false;
    for (Node& node : program.functions[id].nodes) {
      has_lambdas |= node.op == Op::Lambda;
      if (node.op != Op::FunctionValue) continue;
      node.op = Op::Construct;
      program.types.variants(node.type)[node.variant].name = program.functions[node.function()].info.name;
    }
    if (!has_lambdas) continue;
    Function source = std::move(program.functions[id]);
    Function closed = Lifter(program, source).closed(source.info, source.parameters, source.result, source.body);
    closed.is_constant = source.is_constant;
    closed.may_compute = source.may_compute;
    program.functions[id] = std::move(closed);
  }
}

}  // namespace xo::core

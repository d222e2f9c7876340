// Which functions a program reaches, and how.
#pragma once

#include <utility>
#include <vector>

#include "base/components.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

struct Closure {
  TypeId type;
  uint32_t variant;
  auto operator<=>(const Closure&) const = default;
};

inline constexpr uint32_t many_calls = 1 << 16;

struct Reach {
  // Callees before their callers, except within a cycle.
  std::vector<FunctionId> functions;
  // How many calls each function has. Being a root or a closure's code counts as many.
  Table<FunctionId, uint32_t> call_counts;
  // Those that are built, or that lie in a constant.
  std::vector<Closure> closures;
};

Reach find_reach(Program& program);

// The calls that pass a test. Each function type is a node after the functions, with an edge to each of its closures.
class CallGraph {
 public:
  using Node = uint32_t;
  using Test = bool (*)(const Block&, const Instruction& call);

  CallGraph(Program& program, const Reach& reach, Test test = nullptr);

  Node node_of(TypeId function_type) const { return first_type_ + function_type.index; }
  Node callee_of(const Function& caller, const Instruction& call) const {
    return call.op == Op::Call ? call.callee.index : node_of(program_.type_of(caller, call.operands[0]));
  }
  // False for one that was added since.
  bool has(FunctionId function) const { return function.index < first_type_; }
  // For each node, one that stands for its strongly connected component.
  std::vector<Node> leaders() const;

  Graph edges;

 private:
  const Program& program_;
  Node first_type_;
};

// The callees of each function, once for each call.
Graph direct_calls(const Program& program);

void remove_dead_functions(Program& program);

// Gives each closure an entry, which unpacks the captures and calls the closure's code.
void add_closure_entries(Program& program);

}  // namespace xo::mir

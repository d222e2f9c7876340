// Makes a function of its own of each nested function. What it captures becomes more parameters, so nested functions
// can call each other with no closure, and so with no cycle.
//
//   fn f(k) { fn g(n) { h(n) }   fn h(n) { n * k }   g(1) }
//                                =>     fn f(k) { g(1, k) }   fn g(n, k) { h(n, k) }   fn h(n, k) { n * k }
#pragma once

#include <span>
#include <vector>

#include "core/ir.hpp"

namespace xo::core {

// Its nodes and variables are among those of the function around it, which calls it by `id`.
struct NestedFunction {
  FunctionId id;
  FunctionInfo info;
  std::vector<VariableId> parameters;
  NodeId body;
};

// Defines the nested functions in the program, and gives what is left of the function around them.
Function hoist(Program& program, Function whole, std::span<const NestedFunction> nested);

}  // namespace xo::core

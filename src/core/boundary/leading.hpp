// What the functions of a generic program mention.
#pragma once

#include <vector>

#include "core/ir.hpp"

namespace xo::core {

inline bool names_function(const Node& node) {
  return node.op == Op::Call || node.op == Op::Constant || node.op == Op::FunctionValue;
}

// Says of each function whether it leads to one that passes the test.
Table<FunctionId, bool> leading_to(const Program& program, const auto& test) {
  Table<FunctionId, std::vector<FunctionId>> users(program.functions.size());
  std::vector<FunctionId> pending;
  for (const FunctionId id : program.functions.ids()) {
    if (test(program.functions[id])) pending.push_back(id);
    for (const Node& node : program.functions[id].nodes) {
      if (names_function(node)) users[node.function()].push_back(id);
    }
  }
  for (const auto& [method, implementation] : program.impls) users[implementation].push_back(method.first);
  Table<FunctionId, bool> leads(program.functions.size());
  while (!pending.empty()) {
    const FunctionId id = pending.back();
    pending.pop_back();
    if (!leads[id]) pending.append_range(users[id]);
    leads[id] = true;
  }
  return leads;
}

}  // namespace xo::core

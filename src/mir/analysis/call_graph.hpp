// Which functions a program reaches, and how.
#pragma once

#include <utility>
#include <vector>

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

void remove_dead_functions(Program& program);

// Gives each closure an entry, which unpacks the captures and calls the closure's code.
void add_closure_entries(Program& program);

}  // namespace xo::mir

// All that a back end reads of a lowered function, in a form that does not depend on the rest of the program.
#pragma once

#include <cstdint>
#include <vector>

#include "mir/ir.hpp"

namespace xo::mir {

// Two functions compile alike if their code is equal, and the things that they refer to are, in order.
struct Outline {
  std::vector<uint64_t> code;
  // With the hook that reports an overflow, wherever there may be one.
  std::vector<FunctionId> callees;
  std::vector<GlobalId> globals;
  std::vector<DataId> data;
};

// It leaves out what only a debugger needs.
Outline outline_of(const Program& program, const Function& function);

}  // namespace xo::mir

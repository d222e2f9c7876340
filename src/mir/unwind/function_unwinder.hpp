// Adds the looks at the status to one function.
#pragma once

#include <utility>
#include <vector>

#include "mir/unwind/plan.hpp"

namespace xo::mir {

struct Status {
  // xo/internal/process/stack has these too.
  enum Key : uint8_t { Normal, Failing, Suspending };

  GlobalId global;
  GlobalId budget;

  Instruction set(Program& program, Key key) const {
    return {.op = Op::SetGlobal, .global = global, .operands = {program.constants.number(key, core::u32_type)}};
  }
};

inline Instruction call_of(FunctionId callee, ValueList operands = {}) {
  return {.op = Op::Call, .callee = callee, .operands = std::move(operands)};
}

ValueList blanks_for(Program& program, const TypeList& slots);

// For the results of a call that came back early.
std::vector<Instruction> forget(Program& program, const Function& function, const ValueList& blanks);

// A function that does not unwind runs `last_steps` instead, which end the host's call.
//
// Where one that suspends must be saved, this leaves a block with only a Suspend, for `Frames`. The operands are the
// results that are awaited, `variant` is 1 after an attempt, and the block jumps to where the function will go on.
void unwind_function(Program& program, const UnwindPlan& plan, Status status, FunctionId id,
                     std::vector<Instruction> last_steps);

}  // namespace xo::mir

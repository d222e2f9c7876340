// The code of a frame: a copy of all that a function can do after the places at which it is saved.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "mir/unwind/frames.hpp"

namespace xo::mir {

struct ResumePoint {
  // The one that saves the frame.
  BlockId block;
  // A jump to where the function goes on.
  Terminator onward;
  // The results of the call that was suspended.
  ValueList awaited;
  bool catches = false;
  // Each other live value, and its field.
  std::vector<std::pair<Value, uint32_t>> saved;
};

// If there are several points, the first field says which.
Function make_resumption(Program& program, Frames& frames, FunctionId id, const TypeList& fields,
                         std::span<const ResumePoint> points);

}  // namespace xo::mir

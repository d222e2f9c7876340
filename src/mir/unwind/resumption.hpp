// The code of a frame: all that a function can do after the places at which it is saved.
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

// As a copy. If there are several points, the first field says which, from 1.
Function make_resumption(Program& program, Frames& frames, FunctionId id, const TypeList& fields,
                         std::span<const ResumePoint> points);

// The same without a copy, and always with that field. It is slower, and rewrites the function.
bool can_reenter(const Function& function);
Function make_reentry(Program& program, Frames& frames, FunctionId id, const TypeList& fields,
                      std::span<const ResumePoint> points);

}  // namespace xo::mir

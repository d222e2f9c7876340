// The passes that let a failure or a suspension return through its callers, so that no back end needs exceptions or
// more than one stack.
#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Drops the polls that inlining has made needless.
void trim_polls(Program& program);

// Has each call that deepens a recursion take from the budget until it returns.
void poll_for_depth(Program& program);

// Gives the program threads, unless its processes could share anything mutable.
void decide_threads(Program& program);

// Runs before counting, which then releases what a frame holds as it does on any other path.
void unwind(Program& program);

// Once lowered: has the paths on which a function fails share their releases.
void share_releases(Program& program, Function& function);

// Replaces a primitive that asks of the whole program, and drops the code that the answer rules out.
void answer(Program& program, Function& function, Primitive question, bool holds);

}  // namespace xo::mir

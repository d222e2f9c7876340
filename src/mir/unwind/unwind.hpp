// The passes that let a failure return through its callers, so that no back end needs exceptions.
#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Runs before counting, which then releases what a frame holds as it does on any other path.
void unwind_failures(Program& program);

// Once lowered: has the paths on which a function fails share their releases.
void share_releases(Program& program, Function& function);

}  // namespace xo::mir

// The passes that count references, in the order in which they run.
#pragma once

#include "mir/ir.hpp"

namespace xo::mir {

// Sets `is_tail_call` on each tail call that could be part of an endless chain. Every target needs it.
void mark_tail_calls(Program& program);

// Sets `borrowed` on each function.
void decide_ownership(Program& program);

// Afterwards no target of a switch has another predecessor. `with_keepers` trades bytes for fewer counts in loops.
void count_references(Program& program, Function& function, bool with_keepers);

// Builds new cells in dying ones.
void reuse_cells(Program& program, Function& function);

// Replaces each Dismantle by retains and a release, which take fewer bytes.
void expand_dismantles(Function& function);

// Removes a retain and a release of one reference, if nothing between them could tell.
void cancel_counts(Program& program, Function& function);

}  // namespace xo::mir

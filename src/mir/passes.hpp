// The stages that make and transform MIR, in the order in which they run.
#pragma once

#include <string>

#include "base/context.hpp"
#include "base/opt_level.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

// Takes closed Core, and leaves it without its types.
void build(Context& context, core::Program& source, Program& program, DebugLevel debug = DebugLevel::None);

// Inlines, specialises and folds. It also gives closures their entries, which is all that it does at O0.
void simplify(const Context& context, Program& program, OptLevel level);

// Splits each value into its slots.
void unbox(const Context& context, Program& program, OptLevel level);

// Sets `is_tail_call` on each tail call that could be part of an endless chain.
void mark_tail_calls(Program& program);

// Adds reference counts, and reuses dying cells in place.
void count_references(Program& program, OptLevel level);

std::string print(const Context& context, Program& program);

// Checks dominance, the order of blocks, and types.
void verify(Program& program);

}  // namespace xo::mir

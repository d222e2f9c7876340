// Finds the bounds of the integers of a whole program.
#pragma once

#include "mir/integers/pools.hpp"

namespace xo::mir {

// Of a local, and of the operands of the primitive that gives it, as far as they are known there.
struct LocalFacts {
  bool fits_word : 1 = true;
  bool fits_unsigned : 1 = false;
  // A bound that is far out may be a counter's, which rests on time passing. No value at all comes of recursion without
  // an end, which must overflow the stack: unchecked arithmetic could be turned into a loop.
  bool keeps_check : 1 = false;
  bool left_fits : 1 = true;
  bool right_fits : 1 = true;
};

struct BlockFacts {
  bool is_reached = false;
  // Of what its Switch is on.
  bool subject_fits = true;
};

// They are empty for a function that is never called.
struct FunctionFacts {
  Table<LocalId, LocalFacts> locals;
  Table<BlockId, BlockFacts> blocks;
};

Table<FunctionId, FunctionFacts> survey_integers(Program& program, Pools& pools);

}  // namespace xo::mir

// Frames make a program that spawns much larger, and most of a large one, such as a server, runs rarely. There, speed
// is worth bytes only in tiny functions, and in small ones that loop or recurse.
#include <algorithm>

#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

// In values and blocks.
constexpr size_t large_program = 80'000;
constexpr size_t tiny_function = 8;
constexpr size_t small_function = 100;

size_t extent_of(const Function& function) {
  return function.locals.size() + function.blocks.size();
}

bool repeats(const Function& function, FunctionId id) {
  bool found = false;
  for (const BlockId block : function.blocks.ids()) {
    for_each_successor(function.blocks[block].terminator, [&](BlockId next) { found |= next <= block; });
    found |= std::ranges::contains(function.blocks[block].instructions, id, &Instruction::callee);
  }
  return found;
}

}  // namespace

void favour_size(Program& program) {
  size_t total = 0;
  for (const Function& function : program.functions) total += extent_of(function);
  if (total <= large_program) return;
  for (const FunctionId id : program.functions.ids()) {
    Function& function = program.functions[id];
    const size_t largest = repeats(function, id) ? small_function : tiny_function;
    function.info.favours_size |= extent_of(function) > largest && !function.info.hook;
  }
}

}  // namespace xo::mir

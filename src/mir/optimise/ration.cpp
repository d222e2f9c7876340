// The default level must build quickly at any size. Optimising takes half as long again as the rest of the compiler, so
// a very large program gets it only for the runtime, which all of its code leans on.
#include <algorithm>

#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

// In values. The first is about 35,000 lines.
constexpr size_t largest_optimised_program = 100'000;
constexpr size_t allowance_of_runtime = 20'000;

// Such a function gains little unless its callers are optimised too.
bool takes_closure(const Program& program, const Function& function) {
  return std::ranges::any_of(function.parameters(), [&](Value parameter) {
    return program.types[program.type_of(function, parameter)].kind == TypeKind::Function;
  });
}

}  // namespace

void ration_optimiser(Program& program) {
  size_t total = 0;
  for (const Function& function : program.functions) total += function.locals.size();
  program.is_rationed = total > largest_optimised_program;
  if (!program.is_rationed) return;
  size_t spent = 0;
  for (Function& function : program.functions) {
    if (!function.is_live()) continue;
    function.is_left_plain = !function.info.is_runtime || takes_closure(program, function) ||
                             (spent > allowance_of_runtime && !function.info.hook);
    spent += function.is_left_plain ? 0 : function.locals.size();
  }
}

}  // namespace xo::mir

// Each place that can fail releases all that is live there, which would take bytes in the square of a function's size.
// The oldest values are the same from place to place, so they go last, and are shared.
//
//   b1: release x; jump exit                 b1: jump b3
//   b2: release x; release y; jump exit  =>  b2: release y; jump b3
//                                            b3: release x; jump exit
#include <algorithm>
#include <map>
#include <utility>

#include "mir/optimise/optimise.hpp"
#include "mir/unwind/unwind.hpp"

namespace xo::mir {

// Each shared block is a level of nesting in wasm, which a huge function has none to spare of.
void share_releases(Program& program, Function& function) {
  if (function.is_huge) return;
  const FunctionId release = program.hooks[core::Hook::Release];
  std::map<std::pair<BlockId, Value>, BlockId> shared;
  for (const BlockId id : function.blocks.ids()) {
    const Terminator& exit = function.blocks[id].terminator;
    if (exit.kind != Exit::Jump || !exit.operands.empty()) continue;
    BlockId next = exit.target;
    if (!function.blocks[next].is_cold || function.blocks[next].terminator.kind != Exit::Return) continue;

    std::vector<Value> released;
    std::erase_if(function.blocks[id].instructions, [&](const Instruction& instruction) {
      if (instruction.callee == release) released.push_back(instruction.operands[0]);
      return instruction.callee == release;
    });
    std::ranges::sort(released);
    for (const Value value : released) {
      BlockId& known = shared[{next, value}];
      if (!known) {
        known = function.blocks.add({.instructions = {{.op = Op::Call, .callee = release, .operands = {value}}},
                                     .terminator = Terminator::jump(next),
                                     .is_cold = true});
      }
      next = known;
    }
    function.blocks[id].terminator.target = next;
  }
  if (!shared.empty()) tidy(program, function);
}

}  // namespace xo::mir

// Turns self tail calls into jumps to the function's old entry.
//
//   fn f(n): ...; r = f(m); return r     =>     fn f(n0): jump start(n0)
//                                               start(n): ...; jump start(m)
#include <utility>

#include "mir/build/build.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

// The block that the entry hands all of its parameters to, if it does nothing else and they have no other use.
BlockId earlier_header(const Function& function) {
  const Block& entry = function.blocks[entry_block];
  if (!entry.instructions.empty() || entry.terminator.kind != Exit::Jump ||
      entry.terminator.operands != entry.parameters)
    return {};
  size_t uses = 0;
  for (const Block& block : function.blocks)
    for_each_operand(block, [&](Value operand) { uses += entry.parameters.contains(operand) ? 1 : 0; });
  return uses == entry.parameters.size() ? entry.terminator.target : BlockId();
}

}  // namespace

bool make_loops(Program& program, FunctionId id) {
  Function& function = program.functions[id];
  const BlockId earlier = earlier_header(function);
  const BlockId header = earlier ? earlier : BlockId(function.blocks.size());
  bool loops = false;
  for (Block& block : function.blocks) {
    const Instruction* call = call_in_tail_position(block);
    if (!call || call->op != Op::Call || call->callee != id) continue;
    block.terminator = {.kind = Exit::Jump, .operands = call->operands, .target = header, .place = call->place};
    block.instructions.pop_back();
    loops = true;
  }
  if (!loops) return false;

  if (!earlier) {
    function.blocks.add(std::exchange(function.blocks[entry_block], {}));
    Block& entry = function.blocks[entry_block];
    for (Value parameter : function.blocks[header].parameters)
      entry.parameters.push_back(function.add_local(function.locals[parameter.local()]));
    entry.terminator = Terminator::jump(header, entry.parameters);
  }
  tidy(program, function);
  return true;
}

}  // namespace xo::mir

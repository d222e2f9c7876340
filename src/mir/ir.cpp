#include "mir/ir.hpp"

#include <algorithm>

namespace xo::mir {

BlockId Terminator::target_for(int64_t key) const {
  auto found = std::ranges::lower_bound(cases, key, {}, &Case::key);
  return found != cases.end() && found->key == key ? found->target : target;
}

bool is_foreign(const std::string& home, const Function& function) {
  return !home.empty() && home != core::runtime_home && home != function.info.home;
}

core::Effect effect_of(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Primitive: return core::effect_of(instruction.primitive());
    case Op::Field: return core::Effect::None;
    // Two equal cells stay apart, so that each can be updated in place.
    case Op::Construct:
    case Op::OpenCell:
    case Op::Global: return core::Effect::Reads;
    default: return core::Effect::Writes;
  }
}

const Instruction* call_in_tail_position(const Block& block) {
  if (block.terminator.kind != Exit::Return || block.instructions.empty()) return nullptr;
  const Instruction& last = block.instructions.back();
  bool is_call = last.op == Op::Call || last.op == Op::Apply;
  return is_call && last.results == block.terminator.operands ? &last : nullptr;
}

}  // namespace xo::mir

#include "mir/ir.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace xo::mir {
namespace {

using core::Effect;

constexpr std::array op_table{
#define XO_INSTRUCTION(name, text, effect, takes, gives, may_free, first, last) \
  OpInfo{text, effect, Takes::takes, Gives::gives, may_free, Form::first, Form::last},
#include "mir/instructions.def"
};

}  // namespace

const OpInfo& info_of(Op op) {
  return op_table[std::to_underlying(op)];
}

BlockId Terminator::target_for(int64_t key) const {
  auto found = std::ranges::lower_bound(cases, key, {}, &Case::key);
  return found != cases.end() && found->key == key ? found->target : target;
}

bool is_foreign(const std::string& home, const Function& function) {
  return !home.empty() && home != core::runtime_home && home != function.info.home;
}

Effect effect_of(const Instruction& instruction) {
  const std::optional<Effect> effect = info_of(instruction.op).effect;
  return effect ? *effect : core::effect_of(instruction.primitive);
}

bool consumes(const Program& program, const Instruction& instruction, size_t operand) {
  switch (info_of(instruction.op).takes) {
    case Takes::None: return false;
    case Takes::All: return true;
    case Takes::First: return operand == 0;
    case Takes::Second: return operand == 1;
    case Takes::AsDeclared: break;
  }
  if (instruction.op == Op::Call) return !program.functions[instruction.callee].borrowed[operand];
  // Only the last operand of a primitive can take several slots.
  const core::PrimitiveInfo& primitive = core::info_of(instruction.primitive);
  return core::is_owned(primitive.operands[std::min<size_t>(operand, primitive.operand_count - 1)]);
}

Gives what_it_gives(const Instruction& instruction) {
  if (instruction.takes_over) return Gives::Owned;
  if (instruction.op != Op::Primitive) return info_of(instruction.op).gives;
  const core::Operand result = core::info_of(instruction.primitive).result;
  if (result == core::Operand::Element) return Gives::Glimpsed;
  return core::is_owned(result) ? Gives::Owned : Gives::Nothing;
}

bool may_free(const Instruction& instruction) {
  if (instruction.op != Op::Primitive) return info_of(instruction.op).may_free;
  return core::info_of(instruction.primitive).operands[0] == core::Operand::OwnedRow;
}

PlaceId first_place(const Block& block) {
  const auto first =
      std::ranges::find_if(block.instructions, [](const Instruction& each) { return each.place && !each.is_marker(); });
  return first == block.instructions.end() ? block.terminator.place : first->place;
}

const Instruction* call_in_tail_position(const Block& block) {
  if (block.terminator.kind != Exit::Return || block.instructions.empty()) return nullptr;
  const Instruction& last = block.instructions.back();
  return last.is_call() && last.results == block.terminator.operands ? &last : nullptr;
}

}  // namespace xo::mir

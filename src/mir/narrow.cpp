// Computes with 32-bit numbers in their own type.
//
//   a = widen x; b = widen y; c = multiply a, b; r = narrow c      =>      r = multiply x, y
//
// It runs after all folding, which knows only arithmetic on Int and Float.
#include <algorithm>
#include <array>

#include "mir/flow.hpp"
#include "mir/local_passes.hpp"

namespace xo::mir {
namespace {

bool can_narrow(const Instruction* operation) {
  using enum Primitive;
  constexpr std::array kinds{Add, Subtract, Multiply,      And,           Or,
                             Xor, FloatAdd, FloatSubtract, FloatMultiply, FloatDivide};
  return operation && operation->op == Op::Primitive && std::ranges::contains(kinds, operation->primitive());
}

}  // namespace

bool narrow_arithmetic(Program& program, Function& function) {
  const Table<LocalId, const Instruction*> definitions = find_definitions(function);
  auto definition = [&](Value value) { return value.is_local() ? definitions[value.local()] : nullptr; };
  // The value of the type that widens to this one; none if that is not known.
  auto narrow = [&](Value wide, TypeId type) {
    if (wide.is_constant()) {
      const int64_t value = program.constants[wide].value;
      const bool is_lossless = !core::is_floating(type) || core::narrowed(value, type) == value;
      return is_lossless ? program.constants.number(core::narrowed(value, type), type) : Value();
    }
    const Instruction* source = definition(wide);
    const bool is_widened =
        source && source->is(Primitive::Widen) && program.type_of(function, source->operands[0]) == type;
    return is_widened ? source->operands[0] : Value();
  };

  bool changed = false;
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      if (!instruction.is(Primitive::Narrow)) continue;
      const TypeId type = program.type_of(function, instruction.results[0]);
      const Instruction* operation = definition(instruction.operands[0]);
      if (core::format_of(type).bits != 32 || !can_narrow(operation)) continue;
      const ValueList operands{narrow(operation->operands[0], type), narrow(operation->operands[1], type)};
      if (operands.contains({})) continue;
      instruction.target = operation->target;
      instruction.operands = operands;
      changed = true;
    }
  }
  return changed;
}

}  // namespace xo::mir

// Computes with 32-bit numbers in their own type.
//
//   a = widen x; b = widen y; c = multiply a, b; r = narrow c      =>      r = multiply x, y
//   a = widen x; r = less a, 5                                     =>      r = less x, 5
//
// A comparison then goes by the sign of that type. This runs after all folding, which knows only Words and Floats.
#include <algorithm>
#include <array>

#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unbox/unbox.hpp"

namespace xo::mir {
namespace {

bool keeps_low_bits(const Instruction* operation) {
  using enum Primitive;
  constexpr std::array kinds{Add, Subtract, Multiply,      And,           Or,
                             Xor, FloatAdd, FloatSubtract, FloatMultiply, FloatDivide};
  return operation && operation->op == Op::Primitive && std::ranges::contains(kinds, operation->primitive);
}

bool compares_integers(const Instruction& operation) {
  using enum Primitive;
  constexpr std::array kinds{Less, LessEqual, Greater, GreaterEqual};
  return operation.op == Op::Primitive && std::ranges::contains(kinds, operation.primitive);
}

class Narrower {
 public:
  Narrower(Program& program, Function& function)
      : program_(program), function_(function), definitions_(find_definitions(function)) {}

  bool narrow(Instruction& instruction) {
    if (compares_integers(instruction)) {
      const Value sample = source_of(instruction.operands[instruction.operands[0].is_local() ? 0 : 1]);
      return sample && replace(instruction, instruction, type_of(sample), true);
    }
    if (!instruction.is(Primitive::Narrow)) return false;
    const TypeId type = type_of(instruction.results[0]);
    const Instruction* operation = definition(instruction.operands[0]);
    return keeps_low_bits(operation) && replace(instruction, *operation, type, core::is_floating(type));
  }

 private:
  TypeId type_of(Value value) const { return program_.type_of(function_, value); }
  const Instruction* definition(Value value) const { return value.is_local() ? definitions_[value.local()] : nullptr; }

  // What a local was widened from, if it was.
  Value source_of(Value wide) const {
    const Instruction* source = definition(wide);
    return source && source->is(Primitive::Widen) ? source->operands[0] : Value();
  }

  // None if no such value is known.
  Value as_narrow(Value wide, TypeId type, bool must_be_exact) {
    if (wide.is_local()) return source_of(wide) && type_of(source_of(wide)) == type ? source_of(wide) : Value();
    const int64_t value = program_.constants[wide].value;
    const int64_t narrowed = core::narrowed(value, type);
    return must_be_exact && narrowed != value ? Value() : program_.constants.number(narrowed, type);
  }

  bool replace(Instruction& instruction, const Instruction& operation, TypeId type, bool must_be_exact) {
    if (core::format_of(type).bits != 32) return false;
    const ValueList operands{as_narrow(operation.operands[0], type, must_be_exact),
                             as_narrow(operation.operands[1], type, must_be_exact)};
    if (operands.contains({})) return false;
    instruction.primitive = operation.primitive;
    instruction.operands = operands;
    return true;
  }

  Program& program_;
  Function& function_;
  const Table<LocalId, const Instruction*> definitions_;
};

}  // namespace

void narrow_arithmetic(Program& program, Function& function) {
  Narrower narrower(program, function);
  bool changed = false;
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) changed |= narrower.narrow(instruction);
  }
  if (changed) remove_dead_code(function);
}

}  // namespace xo::mir

// The primitives on numbers. Wasm has no overflow flag, so each check is worked out from the wrapped result.
#include <bit>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "wasm-backend/function_writer.hpp"

namespace xo::wasm {
namespace {

using core::Primitive;

std::optional<Opcode> opcode_of(Primitive primitive) {
  switch (primitive) {
    case Primitive::Add: return Opcode::I64Add;
    case Primitive::Subtract: return Opcode::I64Sub;
    case Primitive::Multiply: return Opcode::I64Mul;
    case Primitive::Quotient: return Opcode::I64DivS;
    case Primitive::Remainder: return Opcode::I64RemS;
    case Primitive::UnsignedQuotient: return Opcode::I64DivU;
    case Primitive::UnsignedRemainder: return Opcode::I64RemU;
    case Primitive::And: return Opcode::I64And;
    case Primitive::Or: return Opcode::I64Or;
    case Primitive::Xor: return Opcode::I64Xor;
    case Primitive::ShiftLeft: return Opcode::I64Shl;
    case Primitive::ShiftRight: return Opcode::I64ShrS;
    case Primitive::UnsignedShiftRight: return Opcode::I64ShrU;
    case Primitive::RotateLeft: return Opcode::I64Rotl;
    case Primitive::LeadingZeros: return Opcode::I64Clz;
    case Primitive::TrailingZeros: return Opcode::I64Ctz;
    case Primitive::CountOnes: return Opcode::I64Popcnt;
    case Primitive::Less: return Opcode::I64LtS;
    case Primitive::LessEqual: return Opcode::I64LeS;
    case Primitive::Greater: return Opcode::I64GtS;
    case Primitive::GreaterEqual: return Opcode::I64GeS;
    case Primitive::UnsignedLess: return Opcode::I64LtU;
    case Primitive::Not: return Opcode::I32Eqz;
    case Primitive::BoolToWord: return Opcode::I64ExtendI32U;
    case Primitive::FloatAdd: return Opcode::F64Add;
    case Primitive::FloatSubtract: return Opcode::F64Sub;
    case Primitive::FloatMultiply: return Opcode::F64Mul;
    case Primitive::FloatDivide: return Opcode::F64Div;
    case Primitive::FloatLess: return Opcode::F64Lt;
    case Primitive::FloatLessEqual: return Opcode::F64Le;
    case Primitive::FloatGreater: return Opcode::F64Gt;
    case Primitive::FloatGreaterEqual: return Opcode::F64Ge;
    case Primitive::FloatNegate: return Opcode::F64Neg;
    case Primitive::FloatAbsolute: return Opcode::F64Abs;
    case Primitive::SquareRoot: return Opcode::F64Sqrt;
    case Primitive::Floor: return Opcode::F64Floor;
    case Primitive::Ceiling: return Opcode::F64Ceil;
    case Primitive::Truncate: return Opcode::F64Trunc;
    case Primitive::IntToFloat: return Opcode::F64ConvertI64S;
    case Primitive::FloatToInt: return Opcode::I64TruncSatF64S;
    case Primitive::FloatToBits: return Opcode::I64ReinterpretF64;
    case Primitive::FloatFromBits: return Opcode::F64ReinterpretI64;
    case Primitive::Trap: return Opcode::Unreachable;
    default: return std::nullopt;
  }
}

// The same operation on 32-bit numbers.
Opcode narrow_opcode_of(Primitive primitive, bool is_signed) {
  switch (primitive) {
    case Primitive::Less: return is_signed ? Opcode::I32LtS : Opcode::I32LtU;
    case Primitive::LessEqual: return is_signed ? Opcode::I32LeS : Opcode::I32LeU;
    case Primitive::Greater: return is_signed ? Opcode::I32GtS : Opcode::I32GtU;
    case Primitive::GreaterEqual: return is_signed ? Opcode::I32GeS : Opcode::I32GeU;
    case Primitive::Add: return Opcode::I32Add;
    case Primitive::Subtract: return Opcode::I32Sub;
    case Primitive::Multiply: return Opcode::I32Mul;
    case Primitive::And: return Opcode::I32And;
    case Primitive::Or: return Opcode::I32Or;
    case Primitive::Xor: return Opcode::I32Xor;
    case Primitive::FloatAdd: return Opcode::F32Add;
    case Primitive::FloatSubtract: return Opcode::F32Sub;
    case Primitive::FloatMultiply: return Opcode::F32Mul;
    case Primitive::FloatDivide: return Opcode::F32Div;
    default: bug(concat("there is no 32-bit ", core::name_of(primitive)));
  }
}

void widen(Code& code, const NumberFormat& source) {
  if (source.is_float) {
    code.op(Opcode::F64PromoteF32);
  } else if (source.bits < 64) {
    code.op(source.is_signed ? Opcode::I64ExtendI32S : Opcode::I64ExtendI32U);
  }
}

void narrow(Code& code, const NumberFormat& target) {
  if (target.bits < 64) code.op(target.is_float ? Opcode::F32DemoteF64 : Opcode::I32WrapI64);
  if (target.bits >= 32) return;
  if (target.is_signed) {
    code.op(target.bits == 8 ? Opcode::I32Extend8S : Opcode::I32Extend16S);
  } else {
    code.i32(static_cast<int64_t>(target.highest())).op(Opcode::I32And);
  }
}

Opcode equality_of(ValueType type) {
  if (type == ValueType::I64) return Opcode::I64Eq;
  return type == ValueType::I32 ? Opcode::I32Eq : Opcode::RefEq;
}

}  // namespace

bool FunctionWriter::write_arithmetic(const mir::Instruction& instruction) {
  Primitive primitive = instruction.primitive;
  if (core::effect_of(primitive) == core::Effect::Fails) {
    if (primitive == Primitive::CheckedMultiply) {
      write_checked_product(instruction);
    } else {
      write_checked_sum(instruction);
    }
    if (instruction.op == mir::Op::Flagged) {
      give(instruction.results.from(1));
      return true;
    }
    code_.open(Opcode::If);
    push(instruction.operands[2]).call(writer_.hook(core::Hook::Overflow)).op(Opcode::Unreachable).end();
    return true;
  }
  if (primitive == Primitive::Widen || primitive == Primitive::Narrow) {
    take(instruction.operands);
    if (primitive == Primitive::Widen) widen(code_, core::format_of(type_of(instruction.operands[0])));
    if (primitive == Primitive::Narrow) narrow(code_, core::format_of(type_of(instruction.results[0])));
    give(instruction.results);
    return true;
  }
  std::optional<Opcode> opcode = opcode_of(primitive);
  if (opcode && instruction.operands.size() == 2) {
    const NumberFormat& format = core::format_of(type_of(instruction.operands[0]));
    if (format.bits == 32) opcode = narrow_opcode_of(primitive, format.is_signed);
  }
  if (primitive == Primitive::Identical) opcode = equality_of(value_type(instruction.operands[0]));
  if (!opcode) return false;
  take(instruction.operands).op(*opcode);
  give(instruction.results);
  return true;
}

// Sets the result, and pushes whether it overflowed.
void FunctionWriter::write_checked_sum(const mir::Instruction& instruction) {
  bool adds = instruction.primitive == Primitive::CheckedAdd;
  mir::Value left = instruction.operands[0];
  mir::Value right = instruction.operands[1];
  uint32_t result = local_of(instruction.results[0]);
  push(instruction.operands.first(2)).op(adds ? Opcode::I64Add : Opcode::I64Sub).tee(result);
  if (right.is_constant()) {
    // The result moved the wrong way.
    push(left).op(adds == (number_of(right) >= 0) ? Opcode::I64LtS : Opcode::I64GtS);
    return;
  }
  // The sign changed, where the operands' signs rule that out.
  push(left).op(Opcode::I64Xor);
  push(right);
  push(adds ? instruction.results[0] : left).op(Opcode::I64Xor).op(Opcode::I64And).i64(0).op(Opcode::I64LtS);
}

void FunctionWriter::write_checked_product(const mir::Instruction& instruction) {
  mir::Value left = instruction.operands[0];
  mir::Value right = instruction.operands[1];
  uint32_t result = local_of(instruction.results[0]);
  push(instruction.operands.first(2)).op(Opcode::I64Mul).set(result);
  if (int64_t factor = right.is_constant() ? number_of(right) : 0; factor > 1) {
    int64_t lowest = INT64_MIN / factor;
    push(left).i64(lowest).op(Opcode::I64Sub).i64((INT64_MAX / factor) - lowest).op(Opcode::I64GtU);
    return;
  }
  // A wrapped product is off by a multiple of 2^64, which is far more than floats can be. This needs no division.
  push(left).op(Opcode::F64ConvertI64S);
  push(right).op(Opcode::F64ConvertI64S).op(Opcode::F64Mul).get(result).op(Opcode::F64ConvertI64S).op(Opcode::F64Sub);
  code_.op(Opcode::F64Abs).constant(ValueType::F64, std::bit_cast<int64_t>(0x1p62)).op(Opcode::F64Gt);
}

}  // namespace xo::wasm

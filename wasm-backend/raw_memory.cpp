// Linear memory, which both kinds of module have.
#include "wasm-backend/function_writer.hpp"

namespace xo::wasm {
namespace {

struct Access {
  Opcode load;
  Opcode store;
};

Access access_to(mir::TypeId stored, ValueType held_as) {
  using enum Opcode;
  const bool is_wide = held_as == ValueType::I64;
  if (stored == core::float_type) return {F64Load, F64Store};
  if (stored == core::f32_type) return {F32Load, F32Store};
  switch (core::format_of(stored).bits) {
    case 8:
      return is_wide ? Access{I64Load8U, I64Store8}
                     : Access{unpacking(stored, I32Load, I32Load8S, I32Load8U), I32Store8};
    case 16: return {unpacking(stored, I32Load, I32Load16S, I32Load16U), I32Store16};
    case 32: return is_wide ? Access{I64Load32U, I64Store32} : Access{I32Load, I32Store};
    default: return {I64Load, I64Store};
  }
}

}  // namespace

using core::Primitive;

void FunctionWriter::write_load(const mir::Instruction& load) {
  take_narrowed(load.operands[0]).access(access_to(load.stored, value_type(load.results[0])).load, load.offset);
  give(load.results);
}

void FunctionWriter::write_store(const mir::Instruction& store) {
  take_narrowed(store.operands[0]);
  take(store.operands[1]).access(access_to(store.stored, value_type(store.operands[1])).store, store.offset);
}

bool FunctionWriter::write_raw_memory(const mir::Instruction& instruction) {
  auto take_all = [&]() -> Code& {
    for (mir::Value operand : instruction.operands) take_narrowed(operand);
    return code_;
  };
  switch (instruction.primitive) {
    case Primitive::MemoryCopy: take_all().op(Opcode::MemoryCopy).byte(0).byte(0); break;
    case Primitive::MemoryFill: take_all().op(Opcode::MemoryFill).byte(0); break;
    case Primitive::LanesSame:
    case Primitive::LanesEqual:
    case Primitive::LanesLess:
      take_narrowed(instruction.operands[0]).access(Opcode::V128Load, 0);
      take_narrowed(instruction.operands[1]);
      instruction.is(Primitive::LanesSame) ? code_.access(Opcode::V128Load, 0) : code_.op(Opcode::I8x16Splat);
      code_.op(instruction.is(Primitive::LanesLess) ? Opcode::I8x16LtS : Opcode::I8x16Eq);
      code_.op(Opcode::I8x16Bitmask).op(Opcode::I64ExtendI32U);
      break;
    case Primitive::MemorySize: code_.op(Opcode::MemorySize).byte(0).op(Opcode::I64ExtendI32U); break;
    case Primitive::MemoryGrow: take_all().op(Opcode::MemoryGrow).byte(0).op(Opcode::I64ExtendI32S); break;
    case Primitive::HeapStart:
      code_.op(Opcode::GlobalGet, writer_.heap_start());
      if (value_type(instruction.results[0]) == ValueType::I64) code_.op(Opcode::I64ExtendI32U);
      break;
    default: return false;
  }
  give(instruction.results);
  return true;
}

}  // namespace xo::wasm

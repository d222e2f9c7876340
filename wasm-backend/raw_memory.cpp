// The primitives on linear memory that both targets have.
#include "wasm-backend/function_writer.hpp"

namespace xo::wasm {

using core::Primitive;

bool FunctionWriter::write_raw_memory(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  auto push_all_narrowed = [&]() -> Code& {
    for (mir::Value operand : operands) push_narrowed(operand);
    return code_;
  };
  switch (instruction.primitive()) {
    case Primitive::Peek:
    case Primitive::PeekAddress:
      push_narrowed(operands[0]).access(Opcode::I64Load32U, static_cast<uint32_t>(number_of(operands[1])));
      break;
    case Primitive::Poke:
    case Primitive::PokeAddress:
      push_narrowed(operands[0]);
      push(operands[2]).access(Opcode::I64Store32, static_cast<uint32_t>(number_of(operands[1])));
      break;
    case Primitive::MemoryCopy: push_all_narrowed().op(Opcode::MemoryCopy).byte(0).byte(0); break;
    case Primitive::MemoryFill: push_all_narrowed().op(Opcode::MemoryFill).byte(0); break;
    case Primitive::MemorySize: code_.op(Opcode::MemorySize).byte(0).op(Opcode::I64ExtendI32U); break;
    case Primitive::MemoryGrow: push_all_narrowed().op(Opcode::MemoryGrow).byte(0).op(Opcode::I64ExtendI32S); break;
    case Primitive::HeapStart: code_.op(Opcode::GlobalGet, writer_.heap_start()).op(Opcode::I64ExtendI32U); break;
    case Primitive::KeepAlive: break;
    default: return false;
  }
  pop(instruction.results);
  return true;
}

}  // namespace xo::wasm

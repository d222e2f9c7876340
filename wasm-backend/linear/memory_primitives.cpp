// The primitives on buffers and slots.
#include "base/bug.hpp"
#include "base/text.hpp"
#include "wasm-backend/linear/linear_function.hpp"

namespace xo::wasm {

using core::Primitive;

// Less the buffer's header.
Code& LinearFunction::push_byte_address(mir::Value buffer, mir::Value index) {
  push(buffer);
  return push_narrowed(index).op(Opcode::I32Add);
}

void LinearFunction::write_primitive(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  auto byte_address = [&]() -> Code& { return push_byte_address(operands[0], operands[1]); };
  switch (instruction.primitive()) {
    case Primitive::BufferNew: push(operands).call(module_.hook(core::Hook::NewBuffer)).op(Opcode::I32WrapI64); break;
    case Primitive::BufferCapacity: push(operands).access(Opcode::I64Load32U, mir::buffer_capacity_offset); break;
    case Primitive::BufferUsed: push(operands).access(Opcode::I64Load32U, mir::buffer_used_offset); break;
    case Primitive::BufferSetUsed: push(operands).access(Opcode::I64Store32, mir::buffer_used_offset); break;
    case Primitive::BufferAddress:
      push(operands).i32(mir::buffer_bytes_offset).op(Opcode::I32Add).op(Opcode::I64ExtendI32U);
      break;
    case Primitive::BufferAt: push_narrowed(operands[0]); break;
    case Primitive::LoadByte: byte_address().access(Opcode::I64Load8U, mir::buffer_bytes_offset); break;
    case Primitive::LoadWord: byte_address().access(Opcode::I64Load, mir::buffer_bytes_offset); break;
    case Primitive::StoreByte:
    case Primitive::StoreWord:
      byte_address();
      push(operands[2])
          .access(instruction.is(Primitive::StoreByte) ? Opcode::I64Store8 : Opcode::I64Store,
                  mir::buffer_bytes_offset);
      break;
    case Primitive::BufferCopy:
      byte_address().i32(mir::buffer_bytes_offset).op(Opcode::I32Add);
      push_byte_address(operands[2], operands[3]).i32(mir::buffer_bytes_offset).op(Opcode::I32Add);
      push_narrowed(operands[4]).op(Opcode::MemoryCopy).byte(0).byte(0);
      break;

    case Primitive::SlotsNew: {
      CellLayout element = mir::lay_out_element(
          program_.layouts, program_.types[type_of(instruction.results[0])].arguments[0], word_size);
      push(operands).i64(mir::element_format(element)).call(module_.hook(core::Hook::NewSlots)).op(Opcode::I32WrapI64);
      break;
    }
    case Primitive::SlotsLength: push(operands).access(Opcode::I64Load32U, mir::slots_length_offset); break;
    case Primitive::SlotsSplice:
      push(operands[0]).op(Opcode::I64ExtendI32U);
      push(operands.from(1)).call(module_.hook(core::Hook::SpliceSlots)).op(Opcode::I32WrapI64);
      break;
    case Primitive::SlotsGet:
    case Primitive::SlotsTake:
    case Primitive::SlotsSet: return write_slots_access(instruction);
    default: bug(concat("linear memory has no primitive ", core::name_of(instruction.primitive())));
  }
  pop(instruction.results);
}

void LinearFunction::write_slots_access(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  CellLayout element =
      mir::lay_out_element(program_.layouts, program_.types[type_of(operands[0])].arguments[0], word_size);
  uint32_t address = scratch(ValueType::I32);
  push(operands[0]);
  push_narrowed(operands[1]).i32(element.size).op(Opcode::I32Mul).op(Opcode::I32Add).set(address);
  for (size_t slot = 0; slot < element.offsets.size(); ++slot) {
    uint32_t offset = mir::slots_elements_offset + element.offsets[slot];
    code_.get(address);
    if (instruction.is(Primitive::SlotsSet)) {
      store(operands[2 + slot], offset);
      continue;
    }
    load(instruction.results[slot], offset);
    if (instruction.is(Primitive::SlotsTake) && element.offsets[slot] < element.references_end) {
      code_.get(address).i32(0).access(Opcode::I32Store, offset);
    }
  }
}

}  // namespace xo::wasm

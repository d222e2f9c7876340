// Lowers the primitives on buffers and slots.
//
//   a, b = slots_get row, i      =>      at = advance row, i, stride; a = load at + 16; b = load at + 24
#include "mir/lower/memory_writer.hpp"

namespace xo::mir {
namespace {

void access_slots(MemoryWriter& writer, const Instruction& access) {
  const ValueList& operands = access.operands;
  const CellLayout& element = writer.statics.element(writer.type_of(operands[0]));
  if (element.offsets.empty()) return;
  Value at = operands[0];
  if (operands[1] != writer.number(0, core::word_type)) at = writer.advance(at, operands[1], element.size);
  for (size_t slot = 0; slot < element.offsets.size(); ++slot) {
    const uint32_t offset = layout::slots_header + element.offsets[slot];
    if (access.is(Primitive::SlotsSet)) {
      writer.store(at, offset, operands[2 + slot]);
      continue;
    }
    writer.load(at, offset, writer.type_of(access.results[slot]), access.results[slot]);
    if (access.is(Primitive::SlotsTake) && element.offsets[slot] < element.references_end)
      writer.store(at, offset, writer.number(0, writer.address));
  }
}

}  // namespace

bool lower_row_primitive(MemoryWriter& writer, const Instruction& instruction) {
  using core::Hook, core::u32_type, core::word_type;
  const ValueList& operands = instruction.operands;
  const ValueList& results = instruction.results;
  const auto indexed = [&](size_t first) { return writer.advance(operands[first], operands[first + 1], 1); };
  const auto past_header = [&](Value at) {
    return writer.advance(at, writer.number(layout::buffer_header, word_type), 1);
  };
  switch (instruction.primitive) {
    case Primitive::BufferNew: writer.call(Hook::NewBuffer, operands, results); break;
    case Primitive::BufferIsBare:
      writer.compute(Primitive::Less, {}, {operands[0], writer.compute(Primitive::HeapStart, writer.address, {})},
                     results[0]);
      break;
    case Primitive::BufferCapacity: writer.load(operands[0], layout::capacity, u32_type, results[0]); break;
    case Primitive::BufferUsed: writer.load(operands[0], layout::used, u32_type, results[0]); break;
    case Primitive::BufferSetUsed: writer.store(operands[0], layout::used, operands[1], u32_type); break;
    case Primitive::BufferAddress: writer.compute(Primitive::Widen, {}, {past_header(operands[0])}, results[0]); break;
    case Primitive::RowAddress:
    case Primitive::RowAt:
    case Primitive::BufferAt: writer.advance(operands[0], writer.number(0, word_type), 1, results[0]); break;
    case Primitive::LoadByte: writer.load(indexed(0), layout::buffer_header, core::u8_type, results[0]); break;
    case Primitive::LoadWord: writer.load(indexed(0), layout::buffer_header, word_type, results[0]); break;
    case Primitive::StoreByte: writer.store(indexed(0), layout::buffer_header, operands[2], core::u8_type); break;
    case Primitive::StoreWord: writer.store(indexed(0), layout::buffer_header, operands[2]); break;
    case Primitive::BufferCopy:
      writer.emit({.op = Op::Primitive,
                   .primitive = Primitive::MemoryCopy,
                   .operands = {past_header(indexed(0)), past_header(indexed(2)), operands[4]}});
      break;
    case Primitive::SlotsNew: {
      const uint32_t format = element_format(writer.statics.element(writer.type_of(results[0])));
      writer.call(Hook::NewSlots, {operands[0], writer.number(format, u32_type)}, results);
      break;
    }
    case Primitive::SlotsLength: writer.load(operands[0], layout::length, u32_type, results[0]); break;
    case Primitive::SlotsSplice: writer.call(Hook::SpliceSlots, operands, results); break;
    case Primitive::SlotsGet:
    case Primitive::SlotsTake:
    case Primitive::SlotsSet: access_slots(writer, instruction); break;
    case Primitive::KeepAlive: break;
    default: return false;
  }
  return true;
}

}  // namespace xo::mir

// The primitives on buffers and slots.
#include <algorithm>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "wasm-backend/gc/gc_function.hpp"

namespace xo::wasm {
namespace {

using core::Primitive;

// No engine makes an array this long, and a trailer can still be added to it.
constexpr int64_t impossible_length = int64_t{3} << 30;

bool reads_slots(const mir::Instruction& instruction) {
  return instruction.is(Primitive::SlotsGet) || instruction.is(Primitive::SlotsTake);
}

}  // namespace

// A box never changes, so sorting and copying can move it instead of making another.
void GcFunction::find_moved_boxes() {
  const Table<mir::LocalId, const mir::Instruction*> definitions = mir::find_definitions(function_);
  for (const mir::Block& block : function_.blocks) {
    for (const mir::Instruction& set : block.instructions) {
      if (!set.is(Primitive::SlotsSet)) continue;
      const std::optional<ValueType> box = types_.box(type_of(set.operands[0]));
      const mir::Instruction* read = box && set.operands[2].is_local() ? definitions[set.operands[2].local()] : nullptr;
      if (!box || !read || !reads_slots(*read) || type_of(read->operands[0]) != type_of(set.operands[0]) ||
          !std::ranges::equal(read->results, set.operands.from(2))) {
        continue;
      }
      if (!boxes_.contains(read)) boxes_[read] = add_local(*box);
      boxes_[&set] = boxes_[read];
    }
  }
}

// A length must not wrap around to one that the engine grants.
Code& GcFunction::push_length(mir::Value number) {
  if (number.is_constant()) return code_.i32(std::min(number_of(number), impossible_length));
  push_narrowed(number).i32(impossible_length);
  return push(number).i64(impossible_length).op(Opcode::I64LtU).op(Opcode::Select);
}

void GcFunction::write_primitive(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  auto buffer = [&] { return types_.of(core::buffer_type); };
  auto push_place = [&](size_t first) -> Code& {
    push(operands[first]);
    return push_narrowed(operands[first + 1]);
  };
  switch (instruction.primitive) {
    case Primitive::BufferNew: {
      const uint32_t capacity = scratch(ValueType::I32);
      push_length(operands[0]).tee(capacity).i32(buffer_trailer).op(Opcode::I32Add);
      code_.op(Opcode::ArrayNewDefault, buffer()).get(capacity).call(module_.routine(BufferRoutine::New));
      break;
    }
    case Primitive::BufferCapacity:
      push(operands).op(Opcode::ArrayLen).i32(buffer_trailer).op(Opcode::I32Sub).op(Opcode::I64ExtendI32U);
      break;
    case Primitive::BufferUsed:
      push(operands).call(module_.routine(BufferRoutine::Used)).op(Opcode::I64ExtendI32U);
      break;
    case Primitive::BufferSetUsed: push_place(0).call(module_.routine(BufferRoutine::SetUsed)); break;
    case Primitive::LoadByte: push_place(0).op(Opcode::ArrayGetU, buffer()).op(Opcode::I64ExtendI32U); break;
    case Primitive::LoadWord: push_place(0).call(module_.routine(BufferRoutine::LoadWord)); break;
    case Primitive::StoreByte:
      push_place(0);
      push_narrowed(operands[2]).op(Opcode::ArraySet, buffer());
      break;
    case Primitive::StoreWord:
      push_place(0);
      push(operands[2]).call(module_.routine(BufferRoutine::StoreWord));
      break;
    case Primitive::BufferCopy:
      push_place(0);
      push_place(2);
      push_narrowed(operands[4]).op(Opcode::ArrayCopy, buffer()).number(type_index_of(buffer()));
      break;

    case Primitive::SlotsNew:
      push_length(operands[0]).op(Opcode::ArrayNewDefault, value_type(instruction.results[0]));
      break;
    case Primitive::SlotsLength: push(operands).op(Opcode::ArrayLen).op(Opcode::I64ExtendI32U); break;
    case Primitive::SlotsSplice:
      push_place(0);
      push_narrowed(operands[2]);
      push_narrowed(operands[3]).call(module_.splicer(type_of(operands[0])));
      break;
    // Nothing is gained by leaving a slot blank.
    case Primitive::SlotsGet:
    case Primitive::SlotsTake: return write_slots_read(instruction);
    case Primitive::SlotsSet: return write_slots_set(instruction);
    case Primitive::KeepAlive: break;
    default: bug(concat("WasmGC has no primitive ", core::name_of(instruction.primitive)));
  }
  pop(instruction.results);
}

void GcFunction::write_slots_read(const mir::Instruction& read) {
  if (read.results.empty()) return;
  push(read.operands[0]);
  const std::optional<ValueType> box = types_.box(type_of(read.operands[0]));
  const Opcode reader = unpacking(type_of(read.results[0]), Opcode::ArrayGet, Opcode::ArrayGetS, Opcode::ArrayGetU);
  push_narrowed(read.operands[1]).op(box ? Opcode::ArrayGet : reader, value_type(read.operands[0]));
  if (!box) return pop(read.results);
  const uint32_t held = boxes_.contains(&read) ? boxes_[&read] : scratch(*box);
  code_.set(held);
  // Binaryen keeps a read that nothing needs, because it might trap.
  for (uint32_t slot = 0; slot < read.results.size(); ++slot) {
    if (is_used(read.results[slot]))
      code_.get(held).op(field_reader(read.results[slot]), *box).number(slot).set(local_of(read.results[slot]));
  }
}

void GcFunction::write_slots_set(const mir::Instruction& set) {
  if (set.operands.size() == 2) return;
  push(set.operands[0]);
  push_narrowed(set.operands[1]);
  if (boxes_.contains(&set)) {
    code_.get(boxes_[&set]);
  } else {
    push(set.operands.from(2));
    if (const std::optional<ValueType> box = types_.box(type_of(set.operands[0]))) code_.op(Opcode::StructNew, *box);
  }
  code_.op(Opcode::ArraySet, value_type(set.operands[0]));
}

}  // namespace xo::wasm

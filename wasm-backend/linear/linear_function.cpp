#include "wasm-backend/linear/linear_function.hpp"

#include <algorithm>

#include "base/bug.hpp"
#include "wasm-backend/linear/counting.hpp"

namespace xo::wasm {
namespace {

using mir::Op;
using mir::Value;

struct Access {
  Opcode load;
  Opcode store;
};

Access access_to(mir::TypeId slot) {
  using enum Opcode;
  if (slot == core::float_type) return {F64Load, F64Store};
  if (slot == core::f32_type) return {F32Load, F32Store};
  switch (core::is_number(slot) ? core::format_of(slot).bits : 32) {
    case 8: return {unpacking(slot, I32Load, I32Load8S, I32Load8U), I32Store8};
    case 16: return {unpacking(slot, I32Load, I32Load16S, I32Load16U), I32Store16};
    case 32: return {I32Load, I32Store};
    default: return {I64Load, I64Store};
  }
}

}  // namespace

void LinearFunction::write_cell_operation(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  switch (instruction.op) {
    case Op::Construct:
    case Op::OpenCell: return write_construct(instruction);
    case Op::Field:
      push(operands[0]);
      return load(instruction.results[0],
                  module_.cell(type_of(operands[0]), instruction.variant).offsets[instruction.target]);
    // A hole is the address of its field.
    case Op::Fill: push(operands[0]); return store(operands[1], 0);
    case Op::Retain: return retain(local_of(operands[0]));
    case Op::Release: return release(local_of(operands[0]));
    case Op::Dismantle: return write_dismantle(instruction);
    case Op::Discard: return write_discard(operands[0]);
    default: bug("not an operation on cells");
  }
}

void LinearFunction::push_tag(Value subject) {
  push(subject);
  if (program_.layouts.has_tag(type_of(subject))) code_.access(Opcode::I32Load, mir::tag_offset);
}

std::optional<int64_t> LinearFunction::tag_of(mir::TypeId type, uint32_t variant) {
  if (program_.layouts.has_tag(type)) return module_.tag_of(type, variant);
  std::optional<uint32_t> immediate = program_.layouts.immediate(type, variant);
  return immediate ? int64_t{*immediate} : any_other_tag;
}

void LinearFunction::load(Value result, uint32_t offset) {
  code_.access(access_to(type_of(result)).load, offset).set(local_of(result));
}

void LinearFunction::store(Value value, uint32_t offset) {
  push(value).access(access_to(type_of(value)).store, offset);
}

void LinearFunction::call_closure(const mir::Instruction& apply, bool replaces_frame) {
  Signature signature;
  for (Value operand : apply.operands) signature.parameters.push_back(value_type(operand));
  for (Value result : apply.results) signature.results.push_back(value_type(result));
  push_tag(apply.operands[0]);
  code_.op(replaces_frame ? Opcode::ReturnCallIndirect : Opcode::CallIndirect, module_.indirect_call_type(signature))
      .byte(0);
}

// A huge function is not worth more bytes, and with them might pass the limit of engines.
bool LinearFunction::is_compact() const {
  return module_.options.compact || is_huge_;
}

void LinearFunction::allocate(const CellLayout& layout, uint32_t cell) {
  uint32_t shape = module_.shape(layout);
  if (is_compact()) {
    code_.i32(shape).call(module_.routine(Routine::Allocate)).set(cell);
  } else {
    write_allocate(module_, code_, [&] { code_.i32(shape); }, cell);
  }
}

void LinearFunction::free(uint32_t cell) {
  if (!is_compact()) return write_free(code_, cell, scratch(ValueType::I32));
  code_.get(cell).call(module_.routine(Routine::Free));
}

void LinearFunction::retain(uint32_t cell) {
  if (!is_compact()) return write_retain(module_, code_, cell);
  code_.get(cell).call(module_.routine(Routine::Retain));
}

void LinearFunction::release(uint32_t cell) {
  if (!is_compact()) return write_release(module_, code_, cell, scratch(ValueType::I32));
  code_.get(cell).call(module_.routine(Routine::Release));
}

void LinearFunction::write_construct(const mir::Instruction& construct) {
  mir::TypeId type = type_of(construct.results[0]);
  const CellLayout& layout = module_.cell(type, construct.variant);
  uint32_t cell = local_of(construct.results[0]);
  auto store_fields = [&](bool unchanged) {
    for (uint32_t slot = 0; slot < layout.offsets.size(); ++slot) {
      if (construct.is_unchanged(slot) != unchanged) continue;
      code_.get(cell);
      store(construct.operands[slot], layout.offsets[slot]);
    }
    // A cell with an unchanged field was of the same variant.
    if (!program_.layouts.has_tag(type) || (construct.unchanged != 0) != unchanged) return;
    code_.get(cell).i32(module_.tag_to_store(type, construct.variant)).access(Opcode::I32Store, mir::tag_offset);
  };

  if (construct.reuses) push(construct.operands.back()).tee(cell).op(Opcode::I32Eqz).open(Opcode::If);
  allocate(layout, cell);
  if (construct.reuses) {
    store_fields(true);
    code_.end();
  }
  store_fields(false);
  if (construct.op == Op::OpenCell)
    code_.get(cell).i32(layout.offsets[construct.target]).op(Opcode::I32Add).set(local_of(construct.results[1]));
}

void LinearFunction::write_dismantle(const mir::Instruction& dismantle) {
  uint32_t cell = local_of(dismantle.operands[0]);
  std::span<const Value> fields = dismantle.operands.from(1);
  const CellLayout& layout = module_.cell(type_of(dismantle.operands[0]), dismantle.variant);
  bool keeps_cell = !dismantle.results.empty();
  if (!keeps_cell && layout.references_start != layout.references_end && std::ranges::none_of(fields, &Value::is_local))
    return release(cell);

  code_.get(cell).access(Opcode::I32Load, 0).i32(1).op(Opcode::I32Eq).open(Opcode::If);
  for (size_t slot = 0; slot < fields.size(); ++slot) {
    if (fields[slot].is_local() || !program_.layouts.is_reference(type_of(fields[slot]))) continue;
    uint32_t child = scratch(ValueType::I32, 1);
    code_.get(cell).access(Opcode::I32Load, layout.offsets[slot]).set(child);
    release(child);
  }
  if (keeps_cell) {
    code_.get(cell).set(local_of(dismantle.results[0]));
  } else {
    free(cell);
  }

  code_.op(Opcode::Else);
  for (Value field : fields) {
    if (field.is_local()) retain(local_of(field));
  }
  // The cell is shared, or it is static and its count is zero.
  uint32_t count = scratch(ValueType::I32);
  code_.get(cell).access(Opcode::I32Load, 0).tee(count).open(Opcode::If);
  code_.get(cell).get(count).i32(1).op(Opcode::I32Sub).access(Opcode::I32Store, 0).end();
  if (keeps_cell) code_.i32(0).set(local_of(dismantle.results[0]));
  code_.end();
}

void LinearFunction::write_discard(Value token) {
  push(token).open(Opcode::If);
  free(local_of(token));
  code_.end();
}

}  // namespace xo::wasm

#include "wasm-backend/gc/gc_function.hpp"

#include "base/bug.hpp"

namespace xo::wasm {

using mir::Op;
using mir::Value;

GcFunction::GcFunction(GcModule& module, const mir::Function& function)
    : FunctionWriter(module, function), module_(module), types_(module.types) {
  find_moved_boxes();
}

ValueType GcFunction::push_as(Value cell, mir::TypeId type, uint32_t variant) {
  const ValueType own = types_.variant(type, variant);
  push(cell);
  if (own != types_.of(type)) code_.op(Opcode::RefCast).signed_number(type_index_of(own));
  return own;
}

void GcFunction::write_cell_operation(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  switch (instruction.op) {
    case Op::Construct:
    case Op::OpenCell: {
      const mir::TypeId type = type_of(instruction.results[0]);
      module_.push_header(code_, type, instruction.variant);
      push(operands).op(Opcode::StructNew, types_.variant(type, instruction.variant));
      if (instruction.op == Op::OpenCell) code_.tee(local_of(instruction.results[1]));
      code_.set(local_of(instruction.results[0]));
      return;
    }
    case Op::Field: {
      const mir::TypeId type = type_of(operands[0]);
      const ValueType cell = push_as(operands[0], type, instruction.variant);
      code_.op(field_reader(instruction.results[0]), cell).number(types_.first_slot(type) + instruction.target);
      return pop(instruction.results);
    }
    case Op::Fill: {
      const mir::TypeId type = type_of(operands[1]);
      const ValueType cell = push_as(operands[0], type, instruction.variant);
      push(operands[1]).op(Opcode::StructSet, cell).number(types_.first_slot(type) + instruction.target);
      return;
    }
    default: bug("WasmGC has no reference counts");
  }
}

void GcFunction::call_closure(const mir::Instruction& apply, bool replaces_frame) {
  const mir::TypeId type = type_of(apply.operands[0]);
  push(apply.operands[0]).op(Opcode::StructGet, types_.of(type)).number(types_.first_slot(type) - 1);
  code_.op(replaces_frame ? Opcode::ReturnCallRef : Opcode::CallRef, types_.code(type));
}

void GcFunction::push_tag(Value subject) {
  if (types_.has_tag(type_of(subject))) {
    push(subject).op(Opcode::StructGet, value_type(subject)).number(0);
  } else {
    push(subject).op(Opcode::RefIsNull);
  }
}

std::optional<int64_t> GcFunction::tag_of(mir::TypeId type, uint32_t variant) {
  if (!types_.has_tag(type)) return types_.is_null(type, variant) ? 1 : any_other_tag;
  // The shared code gives labels to at most two targets of a type with immediates, of which this is the second.
  const bool is_the_cell = !program_.layouts.has_tag(type) && !program_.layouts.immediate(type, variant);
  return is_the_cell ? any_other_tag : variant;
}

}  // namespace xo::wasm

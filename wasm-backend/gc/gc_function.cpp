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

void GcFunction::write_other(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  switch (instruction.op) {
    case Op::Primitive: return write_primitive(instruction);
    case Op::Construct:
    case Op::OpenCell: {
      const mir::TypeId type = type_of(instruction.results[0]);
      module_.push_header(code_, type, instruction.variant);
      push(operands).op(Opcode::StructNew, types_.variant(type, instruction.variant));
      if (instruction.op == Op::OpenCell) code_.tee(local_of(instruction.results[1]));
      code_.set(local_of(instruction.results[0]));
      return;
    }
    case Op::Recast: push(operands); return pop(instruction.results);
    case Op::Field: {
      const mir::TypeId type = type_of(operands[0]);
      const ValueType cell = push_as(operands[0], type, instruction.variant);
      code_.op(field_reader(instruction.results[0]), cell).number(types_.first_slot(type) + instruction.field);
      return pop(instruction.results);
    }
    case Op::Fill:
    case Op::Replace: {
      const mir::TypeId type = type_of(operands[instruction.op == Op::Fill ? 1 : 0]);
      const ValueType cell = push_as(operands[0], type, instruction.variant);
      push(operands[1]).op(Opcode::StructSet, cell).number(types_.first_slot(type) + instruction.field);
      push(operands.first(instruction.results.size()));
      return pop(instruction.results);
    }
    default: bug("WasmGC has no reference counts");
  }
}

void GcFunction::call_closure(const mir::Instruction& apply, bool replaces_frame) {
  const mir::TypeId type = type_of(apply.operands[0]);
  push(apply.operands[0]).op(Opcode::StructGet, types_.of(type)).number(types_.first_slot(type) - 1);
  code_.op(replaces_frame ? Opcode::ReturnCallRef : Opcode::CallRef, types_.code(type));
}

void GcFunction::push_key(Value subject) {
  if (core::is_number(type_of(subject))) {
    take(subject);
  } else if (types_.has_tag(type_of(subject))) {
    take(subject).op(Opcode::StructGet, value_type(subject)).number(0);
  } else {
    take(subject).op(Opcode::RefIsNull);
  }
}

// The shared code gives labels to at most two targets of a type with immediates, so its cell is the default.
mir::Terminator GcFunction::number_cases(const mir::Terminator& branch) {
  const mir::TypeId type = type_of(branch.operands[0]);
  if (core::is_number(type) || program_.layouts.has_tag(type)) return branch;
  mir::Terminator numbered{.target = branch.target};
  for (uint32_t variant = 0; variant < program_.types.variants(type).size(); ++variant) {
    if (program_.layouts.immediate(type, variant)) {
      numbered.cases.push_back({types_.has_tag(type) ? variant : 1, branch.target_for(variant)});
    } else {
      numbered.target = branch.target_for(variant);
    }
  }
  std::erase_if(numbered.cases, [&](const mir::Case& option) { return option.target == numbered.target; });
  return numbered;
}

}  // namespace xo::wasm

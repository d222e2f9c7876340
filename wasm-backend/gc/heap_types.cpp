#include "wasm-backend/gc/heap_types.hpp"

#include <utility>

#include "base/text.hpp"
#include "wasm-backend/numbers.hpp"

namespace xo::wasm {

using mir::TypeId;
using mir::TypeKind;

HeapTypes::HeapTypes(mir::Program& program, std::vector<HeapType>& types, Namer unique_name)
    : program_(program), types_(types), unique_name_(std::move(unique_name)) {
  for (const mir::Function& function : program.functions) {
    for (const mir::Block& block : function.blocks) {
      for (const mir::Instruction& instruction : block.instructions) {
        if (instruction.op == mir::Op::OpenCell || instruction.op == mir::Op::Replace)
          holes_.emplace(program.type_of(function, instruction.results[0]), instruction.variant, instruction.field);
        if (instruction.op == mir::Op::Fill)
          holes_.emplace(program.type_of(function, instruction.operands[1]), instruction.variant, instruction.field);
      }
      if (block.terminator.kind == mir::Exit::Switch)
        examined_.insert(program.type_of(function, block.terminator.operands[0]));
    }
  }
}

ValueType HeapTypes::add(const std::string& name, HeapType::Kind kind) {
  types_.push_back({.kind = kind, .name = unique_name_(name)});
  return reference_to(types_.size() - 1);
}

ValueType HeapTypes::of(TypeId slot) {
  if (const std::optional<ValueType> number = number_type(slot)) return *number;
  switch (program_.types[slot].kind) {
    case TypeKind::External: return ValueType::ExternRef;
    // A hole is the cell that has it.
    case TypeKind::Hole: return of(program_.types[slot].arguments[0]);
    default: break;
  }
  if (auto known = known_.find(slot); known != known_.end()) return known->second;
  return program_.types.has_variants(slot) ? add_cell(slot) : add_array(slot);
}

std::vector<HeapType::Field> HeapTypes::fields_for(const mir::TypeList& slots) {
  std::vector<HeapType::Field> fields;
  for (TypeId slot : slots) {
    const ValueType packed = is_packed(slot) && core::format_of(slot).bits == 8 ? ValueType::I8 : ValueType::I16;
    fields.push_back({is_packed(slot) ? packed : of(slot)});
  }
  return fields;
}

bool HeapTypes::has_tag(TypeId type) {
  if (program_.types[type].kind == TypeKind::Function) return examined_.contains(type);
  return program_.layouts.has_tag(type) || program_.types.variants(type).size() > 2;
}

bool HeapTypes::is_null(TypeId type, uint32_t variant) {
  return !has_tag(type) && program_.layouts.immediate(type, variant);
}

uint32_t HeapTypes::first_slot(TypeId type) {
  return (has_tag(type) ? 1 : 0) + (program_.types[type].kind == TypeKind::Function ? 1 : 0);
}

// Variants and signatures wait until code uses them, because a type's fields may have ever larger types.
ValueType HeapTypes::add_cell(TypeId type) {
  const ValueType cell = known_[type] = add(program_.types.show(type), HeapType::Kind::Struct);
  std::vector<HeapType::Field> fields;
  if (has_tag(type)) fields.push_back({ValueType::I32});
  if (program_.types[type].kind == TypeKind::Function)
    fields.push_back({codes_[type] = add(concat(program_.types.show(type), " code"), HeapType::Kind::Function)});
  (*this)[cell].fields = std::move(fields);
  return cell;
}

ValueType HeapTypes::code(TypeId function_type) {
  Signature signature{{of(function_type)}};
  const ValueType code = codes_.at(function_type);
  if (!(*this)[code].signature.parameters.empty()) return code;
  const mir::TypeList parts = program_.types[function_type].arguments;
  for (size_t index = 0; index < parts.size(); ++index) {
    for (TypeId slot : mir::TypeList(program_.layouts.slots(parts[index])))
      (index + 1 < parts.size() ? signature.parameters : signature.results).push_back(of(slot));
  }
  (*this)[code].signature = std::move(signature);
  return code;
}

ValueType HeapTypes::variant(TypeId type, uint32_t variant) {
  if (auto known = variants_.find({type, variant}); known != variants_.end()) return known->second;
  const ValueType whole = of(type);
  std::vector<HeapType::Field> fields = fields_for(mir::TypeList(program_.layouts.variant(type, variant).slots));
  for (uint32_t slot = 0; slot < fields.size(); ++slot)
    fields[slot].is_mutable = holes_.contains({type, variant, slot});
  ValueType own = whole;
  if (first_slot(type) > 0 && !fields.empty()) {
    own = add(program_.types.variants(type)[variant].name, HeapType::Kind::Struct);
    (*this)[own].parent = whole;
    (*this)[own].fields = (*this)[whole].fields;
    (*this)[whole].is_final = false;
  }
  (*this)[own].fields.append_range(fields);
  return variants_[{type, variant}] = own;
}

ValueType HeapTypes::add_array(TypeId type) {
  const ValueType array = known_[type] = add(program_.types.show(type), HeapType::Kind::Array);
  ValueType element = ValueType::I8;
  if (type != core::buffer_type) {
    const TypeId content = program_.types[type].arguments[0];
    std::vector<HeapType::Field> fields = fields_for(mir::TypeList(program_.layouts.slots(content)));
    if (fields.size() == 1) element = fields[0].type;
    if (fields.size() > 1) {
      element = boxes_[type] = add(concat(program_.types.show(content), " box"), HeapType::Kind::Struct);
      (*this)[element].fields = std::move(fields);
    }
  }
  (*this)[array].fields = {{element, true}};
  return array;
}

std::optional<ValueType> HeapTypes::box(TypeId slots_type) {
  of(slots_type);
  auto known = boxes_.find(slots_type);
  return known == boxes_.end() ? std::nullopt : std::optional(known->second);
}

}  // namespace xo::wasm

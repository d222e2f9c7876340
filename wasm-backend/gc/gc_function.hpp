// Writes one function for WasmGC. Cells and closures are in gc_function.cpp; buffers and slots in array_primitives.cpp.
#pragma once

#include <unordered_map>

#include "wasm-backend/function_writer.hpp"
#include "wasm-backend/gc/gc_module.hpp"

namespace xo::wasm {

class GcFunction : public FunctionWriter {
 public:
  GcFunction(GcModule& module, const mir::Function& function);

 protected:
  void write_other(const mir::Instruction& instruction) override;
  void call_closure(const mir::Instruction& apply, bool replaces_frame) override;
  mir::Terminator number_cases(const mir::Terminator& branch) override;
  void push_key(mir::Value subject) override;

 private:
  void write_primitive(const mir::Instruction& instruction);
  // Gives the variant's struct.
  ValueType push_as(mir::Value cell, mir::TypeId type, uint32_t variant);

  void find_moved_boxes();
  Code& push_length(mir::Value number);
  // The instruction that reads a field into this local.
  Opcode field_reader(mir::Value result) const {
    return unpacking(type_of(result), Opcode::StructGet, Opcode::StructGetS, Opcode::StructGetU);
  }
  void write_slots_read(const mir::Instruction& read);
  void write_slots_set(const mir::Instruction& set);

  GcModule& module_;
  HeapTypes& types_;
  // For a value that is read from slots and stored in slots again whole: the local that holds its box.
  std::unordered_map<const mir::Instruction*, uint32_t> boxes_;
};

}  // namespace xo::wasm

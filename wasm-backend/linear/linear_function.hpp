// Writes one counted function for linear memory, where a reference is an address. Calls and cells are in
// linear_function.cpp; buffers, slots and raw memory are in memory_primitives.cpp.
#pragma once

#include "wasm-backend/function_writer.hpp"
#include "wasm-backend/linear/module_writer.hpp"

namespace xo::wasm {

class LinearFunction : public FunctionWriter {
 public:
  LinearFunction(ModuleWriter& module, const mir::Function& function)
      : FunctionWriter(module.program, function), module_(module) {}

 protected:
  void write_instruction(const mir::Instruction& instruction) override;
  int64_t bits_of(mir::Value constant) override { return module_.bits_of(constant); }
  void push_tag(mir::Value subject) override;
  std::optional<int64_t> tag_of(mir::TypeId type, uint32_t variant) override;
  FunctionRef overflow_handler() override { return module_.hook(core::Hook::Overflow); }

 private:
  void write_call(const mir::Instruction& call);
  void write_construct(const mir::Instruction& construct);
  void write_dismantle(const mir::Instruction& dismantle);
  void write_discard(mir::Value token);
  void allocate(const CellLayout& layout, uint32_t cell);
  void free(uint32_t cell);
  void retain(uint32_t cell);
  void release(uint32_t cell);
  // These take the address from the stack.
  void load(mir::Value result, uint32_t offset);
  void store(mir::Value value, uint32_t offset);

  void write_memory_primitive(const mir::Instruction& instruction);
  void write_slots_access(const mir::Instruction& instruction);
  Code& push_narrowed(mir::Value number);
  Code& push_byte_address(mir::Value buffer, mir::Value index);

  ModuleWriter& module_;
};

}  // namespace xo::wasm

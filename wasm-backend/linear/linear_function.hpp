// Writes one counted function for linear memory, where a reference is an address. Closures and cells are in
// linear_function.cpp; buffers and slots are in memory_primitives.cpp.
#pragma once

#include "wasm-backend/function_writer.hpp"
#include "wasm-backend/linear/linear_module.hpp"

namespace xo::wasm {

class LinearFunction : public FunctionWriter {
 public:
  LinearFunction(LinearModule& module, const mir::Function& function)
      : FunctionWriter(module, function), module_(module) {}

 protected:
  void write_primitive(const mir::Instruction& instruction) override;
  void write_cell_operation(const mir::Instruction& instruction) override;
  void call_closure(const mir::Instruction& apply, bool replaces_frame) override;
  void push_tag(mir::Value subject) override;
  std::optional<int64_t> tag_of(mir::TypeId type, uint32_t variant) override;

 private:
  void write_construct(const mir::Instruction& construct);
  void write_dismantle(const mir::Instruction& dismantle);
  void write_discard(mir::Value token);
  bool is_compact() const;
  void allocate(const CellLayout& layout, uint32_t cell);
  void free(uint32_t cell);
  void retain(uint32_t cell);
  void release(uint32_t cell);
  // These take the address from the stack.
  void load(mir::Value result, uint32_t offset);
  void store(mir::Value value, uint32_t offset);

  void write_slots_access(const mir::Instruction& instruction);
  Code& push_byte_address(mir::Value buffer, mir::Value index);

  LinearModule& module_;
};

}  // namespace xo::wasm

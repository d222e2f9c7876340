// Builds a WasmGC module, from MIR that has no counts. Each constant is an immutable global. A buffer's bytes cannot be
// part of a global's initialiser, so a start function copies them in from a data segment.
#pragma once

#include <map>

#include "wasm-backend/gc/heap_types.hpp"
#include "wasm-backend/gc/routines.hpp"
#include "wasm-backend/module_writer.hpp"

namespace xo::wasm {

class GcModule final : public ModuleWriter {
 public:
  GcModule(Context& context, mir::Program& program, const EmitOptions& options);

  ValueType value_type(mir::TypeId slot) override { return types.of(slot); }
  void push_constant(Code& code, mir::Value constant) override;

  // Pushes the fields that come before a variant's own.
  void push_header(Code& code, mir::TypeId type, uint32_t variant);
  FunctionRef routine(BufferRoutine routine);
  // The function that does `slots_splice` for one type of slots.
  FunctionRef splicer(mir::TypeId slots_type);

  HeapTypes types;

 protected:
  void write_body(const mir::Function& source, Module::Function& target) override;
  bool write_pending() override { return false; }
  uint32_t finish() override;

 private:
  bool needs_global(mir::Value constant);
  GlobalRef global_for(mir::Value constant);
  GlobalRef add_row(const mir::Constant& row);
  GlobalRef add_cell(const mir::Constant& cell);
  GlobalRef add_buffer(std::string_view bytes);

  Table<mir::ConstantId, GlobalRef> constants_;
  std::map<BufferRoutine, FunctionRef> routines_;
  std::map<mir::TypeId, FunctionRef> splicers_;
  Code filling_;
};

}  // namespace xo::wasm

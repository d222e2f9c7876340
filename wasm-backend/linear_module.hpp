// Builds a module whose values are in linear memory, from lowered MIR.
//
//   0                                64                                        heap_start
//   immediates, failure, system call | static data | two pages for the runtime | heap ...
#pragma once

#include <vector>

#include "wasm-backend/module_writer.hpp"

namespace xo::wasm {

class LinearModule final : public ModuleWriter {
 public:
  LinearModule(Context& context, mir::Program& program, const EmitOptions& options);

  ValueType value_type(mir::TypeId slot) override { return number_type(slot).value_or(ValueType::I32); }
  void push_constant(Code& code, mir::Value constant) override;
  uint32_t indirect_call_type(const Signature& signature);

 protected:
  void write_body(const mir::Function& source, Module::Function& target) override;
  bool write_pending() override;
  uint32_t finish() override;

 private:
  int64_t bits_of(mir::Value constant);

  Table<mir::DataId, uint32_t> addresses_;
  std::vector<mir::DataId> unlinked_;
};

}  // namespace xo::wasm

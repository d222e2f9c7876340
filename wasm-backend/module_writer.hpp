// What building a module involves wherever values live. Functions and globals are added as code asks for them, so the
// module holds only what it uses.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "mir/ir.hpp"
#include "wasm-backend/module.hpp"
#include "wasm-backend/numbers.hpp"

namespace xo::wasm {

class ModuleWriter {
 public:
  ModuleWriter(Context& context, mir::Program& program, const EmitOptions& options);
  ModuleWriter(const ModuleWriter&) = delete;
  ModuleWriter& operator=(const ModuleWriter&) = delete;
  virtual ~ModuleWriter() = default;

  Module write() &&;

  FunctionRef function(mir::FunctionId id);
  FunctionRef hook(core::Hook hook) { return function(program.hooks[hook]); }
  GlobalRef global(mir::GlobalId id);
  // The immutable global that holds the first address which the runtime may hand out.
  GlobalRef heap_start();

  virtual ValueType value_type(mir::TypeId slot) = 0;
  virtual void push_constant(Code& code, mir::Value constant) = 0;

  mir::Program& program;
  const EmitOptions& options;

 protected:
  // Fills in the locals and the body.
  virtual void write_body(const mir::Function& source, Module::Function& target) = 0;
  // Writes what code has asked for besides functions, and says whether there was any.
  virtual bool write_pending() = 0;
  // The last step. Gives the first address that is neither static data nor the runtime's own.
  virtual uint32_t finish() = 0;

  std::vector<ValueType> value_types(std::span<const mir::TypeId> slots);
  // A function that is written by hand, in the runtime's home.
  FunctionRef add_routine(const std::string& name, const Signature& signature, std::vector<ValueType> locals,
                          Code body);
  std::string unique_name(const std::string& name);

  Context& context_;
  Module module_;

 private:
  void write_function(mir::FunctionId id);
  void add_start(FunctionRef start);
  void add_component_start(FunctionRef start);

  Table<mir::FunctionId, FunctionRef> functions_;
  std::vector<mir::FunctionId> pending_functions_;
  Table<mir::GlobalId, GlobalRef> globals_;
  GlobalRef heap_start_;
  std::unordered_map<std::string, uint32_t> name_counts_;
};

}  // namespace xo::wasm

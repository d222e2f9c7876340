// Builds an LLVM module from one part of lowered MIR. Functions and static data are added as code asks for them.
#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <vector>

#include "base/context.hpp"
#include "base/opt_level.hpp"
#include "llvm-backend/native_module.hpp"
#include "llvm-backend/partition.hpp"
#include "mir/lower/cell_layout.hpp"

namespace xo::c_abi {
class CInterface;
}

namespace xo::native {

inline constexpr uint32_t address_size = native_code.address_size;

class DebugInfo;

class ModuleWriter {
 public:
  ModuleWriter(const Source& source, uint32_t part, llvm::Module& module, OptLevel level);
  ModuleWriter(const ModuleWriter&) = delete;
  ModuleWriter& operator=(const ModuleWriter&) = delete;
  ~ModuleWriter();

  // Defines the part's functions. The root part has `main` or a library's exports.
  void write();

  llvm::Type* type_of(mir::TypeId slot) const;
  // Results that do not fit in registers go through a pointer, which is the first parameter. LLVM cannot guarantee a
  // tail call if it has to add that pointer itself.
  static bool returns_in_memory(const mir::TypeList& results);
  llvm::StructType* record_of(const mir::TypeList& results) const;
  llvm::FunctionType* signature(const mir::TypeList& parameters, const mir::TypeList& results) const;

  llvm::Function* function(mir::FunctionId id);
  llvm::Function* hook(core::Hook hook) { return function(program.hooks[hook]); }
  llvm::GlobalVariable* global(mir::GlobalId id);
  llvm::Constant* constant(mir::Value value);
  // Renames any internal function or variable that has this name.
  void free_symbol(const std::string& symbol) const;

  mir::Program& program;
  const c_abi::CInterface& symbols;
  llvm::Module& module;
  llvm::GlobalVariable* const heap_start;
  // The entries of closures, by tag. Each is a distance from the table, which the loader need not relocate.
  llvm::GlobalVariable* const closure_table;
  // Null without `-g`.
  const std::unique_ptr<DebugInfo> debug;

 private:
  llvm::GlobalVariable* add_variable(llvm::Type* type, const std::string& name);
  void keep_per_thread(llvm::GlobalVariable& variable) const;
  static void show_to_parts(llvm::GlobalValue& value, const std::string& symbol,
                            llvm::GlobalValue::LinkageTypes linkage);
  void repeat_in_parts(llvm::GlobalVariable& variable, const std::string& symbol) const;
  void share_from_root(llvm::GlobalVariable& variable, const std::string& symbol) const;
  llvm::GlobalVariable* data(mir::DataId id);
  void write_data(mir::DataId id);
  void write_roots();
  llvm::Function* declare_import(const core::Import& import, llvm::FunctionType* type);
  llvm::Function* write_start();
  void write_main(llvm::Function* start);

  const Partition& partition_;
  uint32_t part_;
  OptLevel level_;
  Table<mir::FunctionId, llvm::Function*> functions_;
  std::vector<mir::FunctionId> pending_functions_;
  Table<mir::GlobalId, llvm::GlobalVariable*> globals_;
  Table<mir::DataId, llvm::GlobalVariable*> data_;
  std::vector<mir::DataId> pending_data_;
};

}  // namespace xo::native

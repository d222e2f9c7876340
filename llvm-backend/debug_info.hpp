// Describes functions, lines and variables in DWARF.
#pragma once

#include <llvm/IR/DIBuilder.h>

#include <unordered_map>

#include "base/context.hpp"
#include "base/opt_level.hpp"
#include "llvm-backend/debug_types.hpp"

namespace xo::native {

class DebugInfo {
 public:
  DebugInfo(const Context& context, mir::Program& program, llvm::Module& module, OptLevel level);

  // The calls that follow are about this function.
  void start_function(const mir::Function& source, llvm::Function& target);
  // Line 0 of the function, if the place is none.
  llvm::DILocation* location(mir::PlaceId place);
  // The stack slot, in the entry block, from which a debugger reads a marker's variable. It holds the marker's operands
  // at `DebugTypes::variable_layout`. When optimising, LLVM follows the values and removes the slot.
  llvm::Value* home_of(const mir::Instruction& marker);
  void finish() { builder_.finalize(); }

  const mir::CellLayout& variable_layout(const mir::Instruction& marker);

 private:
  llvm::DIFile* file(FileId id);
  llvm::DISubprogram* add_subprogram(mir::ScopeId scope);
  llvm::DILocalScope* scope(mir::ScopeId id, bool is_inlined);
  llvm::DILocalVariable* variable(mir::ScopeId id, bool is_inlined);
  uint32_t line_of(Location location) const;

  const Context& context_;
  const mir::DebugTables& tables_;
  bool is_optimised_;
  llvm::DIBuilder builder_;
  DebugTypes types_;
  llvm::Function* function_ = nullptr;
  std::unordered_map<FileId, llvm::DIFile*> files_;

  struct Descriptions {
    std::unordered_map<mir::ScopeId, llvm::DILocalScope*> scopes;
    std::unordered_map<mir::ScopeId, llvm::DILocalVariable*> variables;
  };
  // Each function needs its own, but all inlined copies can share theirs.
  Descriptions own_;
  Descriptions inlined_;
  std::unordered_map<mir::PlaceId, llvm::DILocation*> calls_;
  std::unordered_map<uint64_t, llvm::Value*> homes_;
};

}  // namespace xo::native

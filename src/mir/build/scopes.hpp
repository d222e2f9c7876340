// Follows which variables can be seen while a function's graph is built, and names their values for a debugger.
#pragma once

#include <unordered_map>

#include "base/symbols.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

class ScopeTracker {
 public:
  ScopeTracker(Program& program, const Symbols& symbols, const core::Function& source, DebugLevel level);

  // The innermost scope. It starts as the function's.
  ScopeId current;

  // Leaves the scopes that do not contain the offset.
  PlaceId place_at(uint32_t offset);
  // Opens a scope for the variable.
  void bind(Block& block, core::VariableId variable, Value value, uint32_t offset);
  void assign(Block& block, core::VariableId variable, Value value, uint32_t offset);
  // For a block that leaves the scopes inside `outer`: keeps what their variables refer to until its last call.
  void keep_until_exit(Block& block, ScopeId outer, const Table<core::VariableId, Value>& values);
  // The innermost scope that contains both.
  ScopeId common(ScopeId first, ScopeId second) const;

 private:
  Instruction marker(ScopeId scope, Value value, PlaceId place) const;

  Program& program_;
  DebugTables& tables_;
  const Symbols& symbols_;
  const core::Function& source_;
  DebugLevel level_;
  std::unordered_map<core::VariableId, ScopeId> scopes_;
  std::unordered_map<ScopeId, core::VariableId> variables_;
};

}  // namespace xo::mir

#include "llvm-backend/debug_info.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "base/hash.hpp"

namespace xo::native {

DebugInfo::DebugInfo(const Context& context, mir::Program& program, llvm::Module& module, OptLevel level)
    : context_(context),
      tables_(program.debug),
      is_optimised_(level != OptLevel::O0),
      builder_(module),
      types_(program, builder_, is_optimised_) {
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  // In version 4, a debugger that is older than LLVM can still read all of it.
  module.addModuleFlag(llvm::Module::Warning, "Dwarf Version", 4);
  // Debuggers know no Gleam. As C, its names and numbers are read and printed as they are.
  builder_.createCompileUnit(llvm::dwarf::DW_LANG_C11, file({}), "xo", is_optimised_, "", 0);
}

// The directory is as the user gave it, so that a debugger started in the same place finds the source.
llvm::DIFile* DebugInfo::file(FileId id) {
  llvm::DIFile*& known = files_[id];
  if (known) return known;
  if (!id) return known = builder_.createFile("<generated>", ".");
  llvm::StringRef directory = context_.sources[id].path();
  if (!directory.consume_back(tables_.paths[id]) || directory.empty()) directory = ".";
  return known = builder_.createFile(tables_.paths[id], directory.size() > 1 ? directory.rtrim('/') : directory);
}

uint32_t DebugInfo::line_of(Location location) const {
  return location.file ? context_.sources[location.file].line_of(location.span.begin) : 0;
}

llvm::DISubprogram* DebugInfo::add_subprogram(mir::ScopeId scope) {
  const mir::Scope& source = tables_.scopes[scope];
  llvm::DIFile* origin = file(source.location.file);
  const uint32_t line = line_of(source.location);
  return builder_.createFunction(origin, source.name, "", origin, line,
                                 builder_.createSubroutineType(builder_.getOrCreateTypeArray({})), line,
                                 line == 0 || source.is_hidden ? llvm::DINode::FlagArtificial : llvm::DINode::FlagZero,
                                 llvm::DISubprogram::toSPFlags(true, true, is_optimised_));
}

void DebugInfo::start_function(const mir::Function& source, llvm::Function& target) {
  function_ = &target;
  target.setSubprogram(add_subprogram(source.scope));
  target.addFnAttr("frame-pointer", "all");
  target.setUWTableKind(llvm::UWTableKind::Async);
  own_ = {.scopes = {{source.scope, target.getSubprogram()}}};
  calls_.clear();
  homes_.clear();
}

llvm::DILocalScope* DebugInfo::scope(mir::ScopeId id, bool is_inlined) {
  llvm::DILocalScope*& known = (is_inlined ? inlined_ : own_).scopes[id];
  if (known) return known;
  const mir::Scope& source = tables_.scopes[id];
  if (!source.parent) return known = add_subprogram(id);
  llvm::DILocalScope* parent = scope(source.parent, is_inlined);
  if (source.parameter != 0) return known = parent;
  return known = builder_.createLexicalBlock(parent, parent->getFile(), line_of(source.location), 0);
}

llvm::DILocation* DebugInfo::location(mir::PlaceId place) {
  llvm::LLVMContext& context = function_->getContext();
  if (!place) return llvm::DILocation::get(context, 0, 0, function_->getSubprogram());
  const mir::Place& source = tables_.places[place];
  llvm::DILocation* call = nullptr;
  if (source.inlined_at) {
    // Distinct, so that two calls at one position stay two.
    llvm::DILocation*& known = calls_[source.inlined_at];
    if (!known) known = llvm::MDNode::replaceWithDistinct(location(source.inlined_at)->clone());
    call = known;
  }
  const Location where = source.location;
  const Position position = where.file ? context_.sources[where.file].position(where.span.begin) : Position{0, 0};
  return llvm::DILocation::get(context, position.line, position.column, scope(source.scope, call != nullptr), call);
}

llvm::DILocalVariable* DebugInfo::variable(mir::ScopeId id, bool is_inlined) {
  llvm::DILocalVariable*& known = (is_inlined ? inlined_ : own_).variables[id];
  if (known) return known;
  const mir::Scope& source = tables_.scopes[id];
  llvm::DILocalScope* home = scope(id, is_inlined);
  llvm::DIType* type = types_.of_variable(source.type);
  const uint32_t line = line_of(source.location);
  if (source.parameter == 0) return known = builder_.createAutoVariable(home, source.name, home->getFile(), line, type);
  return known = builder_.createParameterVariable(home, source.name, source.parameter, home->getFile(), line, type);
}

const mir::CellLayout& DebugInfo::variable_layout(const mir::Instruction& marker) {
  return types_.variable_layout(tables_.scopes[marker.variable].type);
}

llvm::Value* DebugInfo::home_of(const mir::Instruction& marker) {
  const mir::PlaceId call = tables_.places[marker.place].inlined_at;
  llvm::Value*& home = homes_[pair_key(marker.variable.index, call.index)];
  if (home) return home;
  llvm::IRBuilder<> entry(&function_->getEntryBlock(), function_->getEntryBlock().begin());
  llvm::AllocaInst* slot = entry.CreateAlloca(llvm::ArrayType::get(entry.getInt8Ty(), variable_layout(marker).size));
  slot->setAlignment(llvm::Align(alignof(int64_t)));
  llvm::DILocalVariable* named = variable(marker.variable, static_cast<bool>(call));
  auto* where = llvm::DILocation::get(entry.getContext(), named->getLine(), 0, named->getScope(),
                                      location(marker.place)->getInlinedAt());
  builder_.insertDeclare(slot, named, builder_.createExpression(), where, slot->getIterator());
  return home = slot;
}

}  // namespace xo::native

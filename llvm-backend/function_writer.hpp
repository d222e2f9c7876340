// Writes one counted function as LLVM IR. Control flow and calls are in function_writer.cpp, cells and their counts in
// cells.cpp, and the primitives in primitives.cpp.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "llvm-backend/module_writer.hpp"

namespace xo::native {

class FunctionWriter {
 public:
  FunctionWriter(ModuleWriter& module, const mir::Function& source, llvm::Function& target);

  void write();

 private:
  using Action = llvm::function_ref<void()>;
  enum class Odds : uint8_t { Unknown, Rare };

  mir::TypeId type_of(mir::Value value) const { return program_.type_of(source_, value); }
  llvm::Value* get(mir::Value value) { return value.is_local() ? values_[value.local()] : module_.constant(value); }
  llvm::BasicBlock* add_block() { return llvm::BasicBlock::Create(target_.getContext(), "", &target_); }
  // Runs one action or the other, and goes on after both. Gives the blocks in which they ended.
  std::pair<llvm::BasicBlock*, llvm::BasicBlock*> choose(llvm::Value* condition, Action if_true, Action if_false = {},
                                                         Odds odds = Odds::Unknown);
  llvm::CallInst* call(llvm::Function* callee, llvm::ArrayRef<llvm::Value*> arguments);

  void declare_blocks();
  void locate(mir::PlaceId place);
  void write_marker(const mir::Instruction& marker);
  void write_instruction(const mir::Instruction& instruction);
  void write_call(const mir::Instruction& instruction);
  void write_terminator(const mir::Terminator& terminator);
  void write_return(const mir::ValueList& results);
  void write_switch(const mir::Terminator& branch);

  // cells.cpp
  llvm::Value* at(llvm::Value* address, uint32_t offset);
  llvm::Value* load(llvm::Type* type, llvm::Value* address, uint32_t offset);
  void store(llvm::Value* value, llvm::Value* address, uint32_t offset);
  llvm::Value* count_of(llvm::Value* cell) { return load(builder_.getInt32Ty(), cell, 0); }
  llvm::Value* as_number(llvm::Value* address) { return builder_.CreatePtrToInt(address, builder_.getInt64Ty()); }
  llvm::Value* as_address(llvm::Value* number) { return builder_.CreateIntToPtr(number, builder_.getPtrTy()); }
  llvm::Value* allocate(const mir::CellLayout& layout);
  void free(llvm::Value* cell);
  void if_counted(llvm::Value* cell, llvm::function_ref<void(llvm::Value* count)> action);
  void retain(llvm::Value* cell);
  void release(llvm::Value* cell);
  void write_construct(const mir::Instruction& construct);
  void write_dismantle(const mir::Instruction& dismantle);

  // primitives.cpp. Each gives the result, or null if there is none or the primitive is of another kind.
  void write_primitive(const mir::Instruction& instruction);
  llvm::Value* integer_primitive(const mir::Instruction& instruction, llvm::ArrayRef<llvm::Value*> operands);
  llvm::Value* float_primitive(core::Primitive primitive, llvm::ArrayRef<llvm::Value*> operands);
  llvm::Value* memory_primitive(const mir::Instruction& instruction, llvm::ArrayRef<llvm::Value*> operands);
  llvm::Value* checked(llvm::Intrinsic::ID operation, llvm::ArrayRef<llvm::Value*> operands);
  void write_slots_access(const mir::Instruction& instruction);

  ModuleWriter& module_;
  mir::Program& program_;
  const mir::Function& source_;
  llvm::Function& target_;
  llvm::IRBuilder<> builder_;
  Table<mir::BlockId, llvm::BasicBlock*> blocks_;
  Table<mir::LocalId, llvm::Value*> values_;
};

}  // namespace xo::native

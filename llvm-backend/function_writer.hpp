// Writes one lowered function as LLVM IR. The primitives are in primitives.cpp.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "llvm-backend/module_writer.hpp"

namespace xo::native {

class FunctionWriter {
 public:
  FunctionWriter(ModuleWriter& module, const mir::Function& source, llvm::Function& target);

  void write();

 private:
  mir::TypeId type_of(mir::Value value) const { return program_.type_of(source_, value); }
  llvm::Value* get(mir::Value value) { return value.is_local() ? values_[value.local()] : module_.constant(value); }
  llvm::BasicBlock* add_block() { return llvm::BasicBlock::Create(target_.getContext(), "", &target_); }
  llvm::CallInst* call(llvm::Function* callee, llvm::ArrayRef<llvm::Value*> arguments);

  void declare_blocks();
  void locate(mir::PlaceId place);
  void write_marker(const mir::Instruction& marker);
  void write_instruction(const mir::Instruction& instruction);
  void write_call(const mir::Instruction& instruction);
  void write_terminator(const mir::Terminator& terminator);
  void write_return(const mir::ValueList& results);
  void write_switch(const mir::Terminator& branch);

  llvm::Value* convert(llvm::Value* value, llvm::Type* type, bool is_signed = false);
  llvm::Value* as_number(llvm::Value* value) { return convert(value, builder_.getInt64Ty()); }
  llvm::Value* at(llvm::Value* address, uint32_t offset);
  llvm::Value* load(llvm::Type* type, llvm::Value* address, uint32_t offset);
  void store(llvm::Value* value, llvm::Value* address, uint32_t offset);

  // primitives.cpp. Each gives the result, or null if there is none or the primitive is of another kind.
  void write_primitive(const mir::Instruction& instruction);
  llvm::Value* integer_primitive(const mir::Instruction& instruction, llvm::ArrayRef<llvm::Value*> operands);
  llvm::Value* float_primitive(core::Primitive primitive, llvm::ArrayRef<llvm::Value*> operands);
  llvm::Value* memory_primitive(const mir::Instruction& instruction, llvm::ArrayRef<llvm::Value*> operands);
  llvm::Value* checked(const mir::Instruction& instruction, llvm::Intrinsic::ID operation,
                       llvm::ArrayRef<llvm::Value*> operands);

  ModuleWriter& module_;
  mir::Program& program_;
  const mir::Function& source_;
  llvm::Function& target_;
  llvm::IRBuilder<> builder_;
  Table<mir::BlockId, llvm::BasicBlock*> blocks_;
  Table<mir::LocalId, llvm::Value*> values_;
};

}  // namespace xo::native

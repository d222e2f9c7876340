#include "llvm-backend/function_writer.hpp"

#include <llvm/IR/MDBuilder.h>

#include <algorithm>

#include "base/bug.hpp"
#include "llvm-backend/debug_info.hpp"

namespace xo::native {

using mir::Op;

FunctionWriter::FunctionWriter(ModuleWriter& module, const mir::Function& source, llvm::Function& target)
    : module_(module),
      program_(module.program),
      source_(source),
      target_(target),
      builder_(target.getContext()),
      values_(source.locals.size()) {}

void FunctionWriter::write() {
  if (module_.debug) module_.debug->start_function(source_, target_);
  declare_blocks();
  for (mir::BlockId id : source_.blocks.ids()) {
    const mir::Block& block = source_.blocks[id];
    builder_.SetInsertPoint(blocks_[id]);
    if (module_.debug) builder_.SetCurrentDebugLocation(module_.debug->location(mir::first_place(block)));
    for (const mir::Instruction& instruction : block.instructions) {
      if (instruction.is_marker()) {
        write_marker(instruction);
      } else {
        locate(instruction.place);
        write_instruction(instruction);
      }
    }
    locate(block.terminator.place);
    // A tail call has returned already.
    if (!builder_.GetInsertBlock()->getTerminator()) write_terminator(block.terminator);
  }
}

void FunctionWriter::locate(mir::PlaceId place) {
  if (place) builder_.SetCurrentDebugLocation(module_.debug->location(place));
}

void FunctionWriter::write_marker(const mir::Instruction& marker) {
  // One without a place only keeps a value alive.
  if (!marker.place || marker.operands.empty()) return;
  llvm::Value* home = module_.debug->home_of(marker);
  const mir::CellLayout& layout = module_.debug->variable_layout(marker);
  // Code without a location is the prologue, after which a debugger expects to see the parameters.
  const bool is_parameter = program_.debug.scopes[marker.variable].parameter != 0;
  const llvm::IRBuilderBase::InsertPointGuard restores_location(builder_);
  builder_.SetCurrentDebugLocation(is_parameter ? nullptr : module_.debug->location(marker.place));
  for (size_t slot = 0; slot < marker.operands.size(); ++slot)
    store(get(marker.operands[slot]), home, layout.offsets[slot]);
}

void FunctionWriter::declare_blocks() {
  auto argument = static_cast<unsigned>(target_.arg_size() - source_.parameters().size());
  for (mir::BlockId id : source_.blocks.ids()) {
    builder_.SetInsertPoint(blocks_[blocks_.add(add_block())]);
    for (mir::Value parameter : source_.blocks[id].parameters) {
      if (id == mir::entry_block) {
        values_[parameter.local()] = target_.getArg(argument++);
      } else {
        values_[parameter.local()] = builder_.CreatePHI(module_.type_of(type_of(parameter)), 2);
      }
    }
  }
}

// Between any two of the integers and an address.
llvm::Value* FunctionWriter::convert(llvm::Value* value, llvm::Type* type, bool is_signed) {
  if (value->getType() == type) return value;
  if (value->getType()->isPointerTy()) return builder_.CreatePtrToInt(value, type);
  if (!type->isPointerTy()) return builder_.CreateIntCast(value, type, is_signed);
  return builder_.CreateIntToPtr(value, type);
}

llvm::Value* FunctionWriter::at(llvm::Value* address, uint32_t offset) {
  address = convert(address, builder_.getPtrTy());
  return offset == 0 ? address : builder_.CreateConstGEP1_64(builder_.getInt8Ty(), address, offset);
}

// Bytes and slots are not aligned, and neither target minds.
llvm::Value* FunctionWriter::load(llvm::Type* type, llvm::Value* address, uint32_t offset) {
  return builder_.CreateAlignedLoad(type, at(address, offset), llvm::Align(1));
}

void FunctionWriter::store(llvm::Value* value, llvm::Value* address, uint32_t offset) {
  builder_.CreateAlignedStore(value, at(address, offset), llvm::Align(1));
}

llvm::CallInst* FunctionWriter::call(llvm::Function* callee, llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::CallInst* made = builder_.CreateCall(callee, arguments);
  made->setCallingConv(callee->getCallingConv());
  return made;
}

void FunctionWriter::write_instruction(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  const auto define = [&](llvm::Value* value) {
    values_[instruction.results[0].local()] = convert(value, module_.type_of(type_of(instruction.results[0])));
  };
  switch (instruction.op) {
    case Op::Primitive:
    case Op::Flagged: return write_primitive(instruction);
    case Op::Call:
    case Op::CallEntry: return write_call(instruction);
    case Op::Global:
      return define(load(module_.type_of(type_of(instruction.results[0])), module_.global(instruction.global), 0));
    case Op::SetGlobal: return store(get(operands[0]), module_.global(instruction.global), 0);
    case Op::Load: return define(load(module_.type_of(instruction.stored), get(operands[0]), instruction.offset));
    case Op::Store:
      return store(convert(get(operands[1]), module_.type_of(instruction.stored)), get(operands[0]),
                   instruction.offset);
    case Op::Advance: {
      llvm::Value* distance = get(operands[1]);
      if (program_.constants[operands[2]].value != 1) distance = builder_.CreateMul(distance, get(operands[2]));
      return define(builder_.CreateGEP(builder_.getInt8Ty(), get(operands[0]), distance));
    }
    default: bug("MIR for native code is not lowered");
  }
}

void FunctionWriter::write_call(const mir::Instruction& instruction) {
  mir::TypeList parameters;
  mir::TypeList results;
  const auto operands = instruction.operands.first(instruction.operands.size() - (instruction.op == Op::Call ? 0 : 1));
  for (mir::Value operand : operands) parameters.push_back(type_of(operand));
  for (mir::Value result : instruction.results) results.push_back(type_of(result));
  llvm::StructType* record = module_.record_of(results);
  llvm::SmallVector<llvm::Value*> arguments;
  bool is_in_memory = ModuleWriter::returns_in_memory(results);
  if (is_in_memory && instruction.is_tail_call) {
    arguments.push_back(target_.getArg(0));
  } else if (is_in_memory) {
    arguments.push_back(
        llvm::IRBuilder<>(blocks_[mir::entry_block], blocks_[mir::entry_block]->begin()).CreateAlloca(record));
    builder_.CreateLifetimeStart(arguments[0]);
  }
  for (mir::Value operand : operands) arguments.push_back(get(operand));

  llvm::CallInst* made = nullptr;
  if (instruction.op == Op::Call) {
    made = call(module_.function(instruction.callee), arguments);
  } else {
    llvm::Value* tag = as_number(get(instruction.operands.back()));
    llvm::Value* distance =
        load(builder_.getInt32Ty(), builder_.CreateGEP(builder_.getInt32Ty(), module_.closure_table, tag), 0);
    llvm::Value* entry =
        builder_.CreatePtrAdd(module_.closure_table, builder_.CreateSExt(distance, builder_.getInt64Ty()));
    made = builder_.CreateCall(module_.signature(parameters, results), entry, arguments);
    made->setCallingConv(llvm::CallingConv::Tail);
  }
  if (instruction.is_tail_call) {
    made->setTailCallKind(llvm::CallInst::TCK_MustTail);
    builder_.CreateRet(made->getType()->isVoidTy() ? nullptr : made);
    return;
  }
  for (unsigned index = 0; index < results.size(); ++index) {
    llvm::Value*& result = values_[instruction.results[index].local()];
    if (is_in_memory) {
      result =
          builder_.CreateLoad(record->getElementType(index), builder_.CreateStructGEP(record, arguments[0], index));
    } else {
      result = results.size() == 1 ? made : builder_.CreateExtractValue(made, index);
    }
  }
  if (is_in_memory) builder_.CreateLifetimeEnd(arguments[0]);
}

void FunctionWriter::write_terminator(const mir::Terminator& terminator) {
  switch (terminator.kind) {
    case mir::Exit::Return: return write_return(terminator.operands);
    case mir::Exit::Switch: return write_switch(terminator);
    case mir::Exit::Unreachable: builder_.CreateUnreachable(); return;
    case mir::Exit::Jump: break;
  }
  const mir::ValueList& parameters = source_.blocks[terminator.target].parameters;
  for (size_t index = 0; index < parameters.size(); ++index) {
    llvm::cast<llvm::PHINode>(get(parameters[index]))
        ->addIncoming(get(terminator.operands[index]), builder_.GetInsertBlock());
  }
  builder_.CreateBr(blocks_[terminator.target]);
}

void FunctionWriter::write_return(const mir::ValueList& results) {
  llvm::SmallVector<llvm::Value*> values;
  for (mir::Value result : results) values.push_back(get(result));
  if (ModuleWriter::returns_in_memory(source_.results)) {
    for (unsigned index = 0; index < values.size(); ++index) {
      builder_.CreateStore(values[index],
                           builder_.CreateStructGEP(module_.record_of(source_.results), target_.getArg(0), index));
    }
    builder_.CreateRetVoid();
  } else if (values.size() > 1) {
    builder_.CreateAggregateRet(values.data(), static_cast<unsigned>(values.size()));
  } else {
    builder_.CreateRet(values.empty() ? nullptr : values[0]);
  }
}

void FunctionWriter::write_switch(const mir::Terminator& branch) {
  llvm::Value* subject = get(branch.operands[0]);
  if (subject->getType()->isPointerTy()) subject = as_number(subject);
  const auto key_of = [&](const mir::Case& option) {
    return llvm::ConstantInt::get(llvm::cast<llvm::IntegerType>(subject->getType()), option.key, option.key < 0);
  };
  // Unoptimised, a switch leaves LLVM's quick instruction selector.
  if (branch.cases.size() == 1) {
    const mir::BlockId if_equal = branch.cases[0].target;
    llvm::MDNode* weights = nullptr;
    if (const bool is_cold = source_.blocks[if_equal].is_cold; is_cold != source_.blocks[branch.target].is_cold) {
      llvm::MDBuilder notes(target_.getContext());
      weights = is_cold ? notes.createUnlikelyBranchWeights() : notes.createLikelyBranchWeights();
    }
    builder_.CreateCondBr(builder_.CreateICmpEQ(subject, key_of(branch.cases[0])), blocks_[if_equal],
                          blocks_[branch.target], weights);
    return;
  }
  llvm::SwitchInst* made = builder_.CreateSwitch(subject, blocks_[branch.target]);
  for (const mir::Case& option : branch.cases) made->addCase(key_of(option), blocks_[option.target]);
}

}  // namespace xo::native

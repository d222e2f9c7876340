#include "llvm-backend/function_writer.hpp"

#include <llvm/IR/MDBuilder.h>

#include <algorithm>

#include "llvm-backend/debug_info.hpp"

namespace xo::native {

using mir::Op;

namespace {

mir::PlaceId first_place(const mir::Block& block) {
  auto first =
      std::ranges::find_if(block.instructions, [](const auto& each) { return each.place && !each.is_marker(); });
  return first == block.instructions.end() ? block.terminator.place : first->place;
}

}  // namespace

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
    if (module_.debug) builder_.SetCurrentDebugLocation(module_.debug->location(first_place(block)));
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
  const bool is_parameter = program_.debug.scopes[mir::ScopeId(marker.variant)].parameter != 0;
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

std::pair<llvm::BasicBlock*, llvm::BasicBlock*> FunctionWriter::choose(llvm::Value* condition, Action if_true,
                                                                       Action if_false, Odds odds) {
  llvm::BasicBlock* origin = builder_.GetInsertBlock();
  llvm::BasicBlock* first = add_block();
  llvm::BasicBlock* second = if_false ? add_block() : nullptr;
  llvm::BasicBlock* after = add_block();
  llvm::MDNode* weights =
      odds == Odds::Rare ? llvm::MDBuilder(target_.getContext()).createUnlikelyBranchWeights() : nullptr;
  builder_.CreateCondBr(condition, first, second ? second : after, weights);
  // Without optimisation blocks stay in this order, and a debugger's steps follow it.
  auto continue_in = [&](llvm::BasicBlock* block) {
    block->moveAfter(builder_.GetInsertBlock());
    builder_.SetInsertPoint(block);
  };
  auto write_side = [&](llvm::BasicBlock* start, Action action) {
    continue_in(start);
    action();
    if (!builder_.GetInsertBlock()->getTerminator()) builder_.CreateBr(after);
    return builder_.GetInsertBlock();
  };
  llvm::BasicBlock* first_end = write_side(first, if_true);
  llvm::BasicBlock* second_end = second ? write_side(second, if_false) : origin;
  continue_in(after);
  return {first_end, second_end};
}

llvm::CallInst* FunctionWriter::call(llvm::Function* callee, llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::CallInst* made = builder_.CreateCall(callee, arguments);
  made->setCallingConv(callee->getCallingConv());
  return made;
}

void FunctionWriter::write_instruction(const mir::Instruction& instruction) {
  const mir::ValueList& operands = instruction.operands;
  auto read = [&](llvm::Value* address, uint32_t offset) {
    values_[instruction.results[0].local()] = load(module_.type_of(type_of(instruction.results[0])), address, offset);
  };
  switch (instruction.op) {
    case Op::Primitive: return write_primitive(instruction);
    case Op::Call:
    case Op::Apply: return write_call(instruction);
    case Op::Global: return read(module_.global(instruction.global()), 0);
    case Op::SetGlobal: return store(get(operands[0]), module_.global(instruction.global()), 0);
    case Op::Construct:
    case Op::OpenCell: return write_construct(instruction);
    case Op::Field:
      return read(get(operands[0]),
                  module_.cell(type_of(operands[0]), instruction.variant).offsets[instruction.target]);
    // A hole is the address of its field.
    case Op::Fill: return store(get(operands[1]), get(operands[0]), 0);
    case Op::Retain: return retain(get(operands[0]));
    case Op::Release: return release(get(operands[0]));
    case Op::Dismantle: return write_dismantle(instruction);
    case Op::Discard: choose(builder_.CreateIsNotNull(get(operands[0])), [&] { free(get(operands[0])); }); return;
  }
}

void FunctionWriter::write_call(const mir::Instruction& instruction) {
  mir::TypeList parameters;
  mir::TypeList results;
  for (mir::Value operand : instruction.operands) parameters.push_back(type_of(operand));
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
  for (mir::Value operand : instruction.operands) arguments.push_back(get(operand));

  llvm::CallInst* made = nullptr;
  if (instruction.op == Op::Call) {
    made = call(module_.function(instruction.function()), arguments);
  } else {
    llvm::Value* tag = builder_.CreateZExt(load(builder_.getInt32Ty(), get(instruction.operands[0]), mir::tag_offset),
                                           builder_.getInt64Ty());
    llvm::Value* entry =
        load(builder_.getPtrTy(), builder_.CreateGEP(builder_.getPtrTy(), module_.closure_table, tag), 0);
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
  mir::TypeId type = type_of(branch.operands[0]);
  llvm::Value* subject = get(branch.operands[0]);
  bool is_cell = program_.types.has_variants(type);
  bool has_tag = is_cell && program_.layouts.has_tag(type);
  if (is_cell) subject = has_tag ? load(builder_.getInt32Ty(), subject, mir::tag_offset) : as_number(subject);
  llvm::SwitchInst* made = builder_.CreateSwitch(subject, blocks_[branch.target]);
  auto add_case = [&](int64_t key, mir::BlockId target) {
    made->addCase(llvm::ConstantInt::get(llvm::cast<llvm::IntegerType>(subject->getType()), key, key < 0),
                  blocks_[target]);
  };
  if (is_cell && !has_tag) {
    // Whatever is not an immediate is the one variant with fields.
    for (uint32_t variant = 0; variant < program_.types.variants(type).size(); ++variant) {
      if (std::optional<uint32_t> immediate = program_.layouts.immediate(type, variant)) {
        add_case(*immediate, branch.target_for(variant));
      } else {
        made->setDefaultDest(blocks_[branch.target_for(variant)]);
      }
    }
    return;
  }
  for (const mir::Case& option : branch.cases) {
    if (!is_cell) {
      add_case(option.key, option.target);
    } else if (std::optional<uint32_t> tag = module_.tag_of(type, static_cast<uint32_t>(option.key))) {
      add_case(*tag, option.target);
    }
  }
}

}  // namespace xo::native

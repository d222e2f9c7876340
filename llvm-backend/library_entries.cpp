// Each export runs under runtime/native/library.c, to which a failure jumps back. Its arguments wait in a record.
//
//   int maths_add(int64_t a, int64_t b, int64_t* result) { return xo_call_v2(&library, body, &(record){a, b, result});
//   } void body(record* r) { *r->result = add(r->a, r->b); }
#include "llvm-backend/library_entries.hpp"

#include <llvm/IR/IRBuilder.h>

#include "c_abi/c_interface.hpp"

namespace xo::native {
namespace {

class EntryWriter {
 public:
  EntryWriter(ModuleWriter& writer, llvm::Function* start)
      : writer_(writer), module_(writer.module), builder_(module_.getContext()), pointer_(builder_.getPtrTy()) {
    llvm::Constant* fields = llvm::ConstantStruct::getAnon({start, llvm::ConstantPointerNull::get(pointer_)});
    library_ = new llvm::GlobalVariable(module_, fields->getType(), false, llvm::GlobalValue::InternalLinkage, fields,
                                        "xo.library");
  }

  void write() {
    for (const mir::Export& exported : writer_.program.exports) {
      if (exported.function) {
        write_function(exported);
      } else {
        write_constant(exported);
      }
    }
    begin(writer_.symbols.failure_symbol(), pointer_, {});
    builder_.CreateRet(
        builder_.CreateCall(module_.getOrInsertFunction("xo_failure_of", pointer_, pointer_), {library_}));
  }

 private:
  llvm::Function* begin(const std::string& symbol, llvm::Type* result, llvm::ArrayRef<llvm::Type*> parameters) {
    writer_.free_symbol(symbol);
    auto* made = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                                        llvm::Function::ExternalLinkage, symbol, module_);
    builder_.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "", made));
    return made;
  }

  void write_constant(const mir::Export& exported) {
    llvm::Constant* value = writer_.constant(writer_.program.globals[exported.global].initial);
    if (writer_.symbols.gives_bool(exported.name)) value = builder_.getInt8(value->isNullValue() ? 0 : 1);
    const std::string& symbol = writer_.symbols.export_symbol(exported.name);
    writer_.free_symbol(symbol);
    llvm::GlobalVariable* constant = module_.getOrInsertGlobal(symbol, value->getType());
    constant->setInitializer(value);
    constant->setConstant(true);
  }

  void write_function(const mir::Export& exported) {
    llvm::Function* target = writer_.function(exported.function);
    llvm::SmallVector<llvm::Type*> parameters(target->getFunctionType()->params());
    if (!target->getReturnType()->isVoidTy()) parameters.push_back(pointer_);
    llvm::StructType* record = llvm::StructType::get(module_.getContext(), parameters);
    llvm::Function* body = write_body(exported, target, record);

    llvm::Function* entry = begin(writer_.symbols.export_symbol(exported.name), builder_.getInt32Ty(), parameters);
    llvm::Value* arguments = builder_.CreateAlloca(record);
    for (llvm::Argument& argument : entry->args())
      builder_.CreateStore(&argument, builder_.CreateStructGEP(record, arguments, argument.getArgNo()));
    llvm::FunctionCallee call =
        module_.getOrInsertFunction("xo_call_v2", builder_.getInt32Ty(), pointer_, pointer_, pointer_);
    builder_.CreateRet(builder_.CreateCall(call, {library_, body, arguments}));
  }

  llvm::Function* write_body(const mir::Export& exported, llvm::Function* target, llvm::StructType* record) {
    llvm::Function* body = begin("xo.body." + exported.name, builder_.getVoidTy(), {pointer_});
    body->setLinkage(llvm::Function::InternalLinkage);
    llvm::SmallVector<llvm::Value*> fields;
    for (unsigned index = 0; index < record->getNumElements(); ++index)
      fields.push_back(
          builder_.CreateLoad(record->getElementType(index), builder_.CreateStructGEP(record, body->getArg(0), index)));
    llvm::CallInst* call = builder_.CreateCall(target, llvm::ArrayRef(fields).take_front(target->arg_size()));
    call->setCallingConv(target->getCallingConv());
    // This function has no debug information to take in the program's.
    if (writer_.debug) call->setIsNoInline();
    if (!call->getType()->isVoidTy()) {
      // The host may pass null for a result that it does not want.
      llvm::Value* place = builder_.CreateSelect(builder_.CreateIsNull(fields.back()),
                                                 builder_.CreateAlloca(call->getType()), fields.back());
      builder_.CreateStore(
          writer_.symbols.gives_bool(exported.name) ? builder_.CreateTrunc(call, builder_.getInt8Ty()) : call, place);
    }
    builder_.CreateRetVoid();
    return body;
  }

  ModuleWriter& writer_;
  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::PointerType* pointer_;
  // The `struct XoLibrary`.
  llvm::GlobalVariable* library_;
};

}  // namespace

void write_library_entries(ModuleWriter& writer, llvm::Function* start) {
  EntryWriter(writer, start).write();
}

}  // namespace xo::native

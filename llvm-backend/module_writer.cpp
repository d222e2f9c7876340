#include "llvm-backend/module_writer.hpp"

#include <llvm/IR/IRBuilder.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "c_abi/c_interface.hpp"
#include "llvm-backend/debug_info.hpp"
#include "llvm-backend/function_writer.hpp"
#include "llvm-backend/library_entries.hpp"
#include "llvm-backend/stack_traces.hpp"
#include "mir/heap_layout.hpp"

namespace xo::native {
namespace {

// What both x86-64 and AArch64 return in registers.
constexpr ptrdiff_t integer_result_registers = 3;
constexpr ptrdiff_t float_result_registers = 2;

// C code may print, start another program, or end this one. See runtime/native/streams.h.
void flush_output(llvm::IRBuilder<>& builder, llvm::Module& module) {
  llvm::Function* function = builder.GetInsertBlock()->getParent();
  auto* flush = llvm::BasicBlock::Create(module.getContext(), "", function);
  auto* flushed = llvm::BasicBlock::Create(module.getContext(), "", function);
  llvm::Value* unwritten =
      builder.CreateLoad(builder.getInt64Ty(), module.getOrInsertGlobal("xo_unwritten", builder.getInt64Ty()));
  builder.CreateCondBr(builder.CreateIsNotNull(unwritten), flush, flushed);
  builder.SetInsertPoint(flush);
  builder.CreateCall(module.getOrInsertFunction("xo_flush", builder.getVoidTy()))->addFnAttr(llvm::Attribute::Cold);
  builder.CreateBr(flushed);
  builder.SetInsertPoint(flushed);
}

}  // namespace

ModuleWriter::ModuleWriter(const Source& source, uint32_t part, llvm::Module& module, OptLevel level)
    : program(source.program),
      symbols(source.symbols),
      module(module),
      heap_start(add_variable(type_of(core::int_type), "heap_start")),
      closure_table(add_variable(llvm::Type::getInt8Ty(module.getContext()), "closures")),
      debug(program.debug.scopes.empty() ? nullptr
                                         : std::make_unique<DebugInfo>(source.context, program, module, level)),
      partition_(source.partition),
      part_(part),
      level_(level),
      functions_(program.functions.size()),
      globals_(program.globals.size()),
      data_(program.data.size()) {
  keep_per_thread(*heap_start);
  repeat_in_parts(*heap_start, "xo.heap_start");
  share_from_root(*closure_table, "xo.closures");
}

ModuleWriter::~ModuleWriter() = default;

void ModuleWriter::write() {
  if (part_ == root_part) write_roots();
  if (partition_.is_cut()) {
    for (const mir::FunctionId id : partition_.parts[part_].functions) function(id);
  }
  while (!pending_functions_.empty() || !pending_data_.empty()) {
    for (mir::FunctionId id : std::exchange(pending_functions_, {}))
      FunctionWriter(*this, program.functions[id], *functions_[id]).write();
    for (mir::DataId id : std::exchange(pending_data_, {})) write_data(id);
  }
  if (debug) debug->finish();
}

void ModuleWriter::write_roots() {
  if (program.is_library) {
    write_library_entries(*this, write_start());
  } else {
    write_main(write_start());
  }
  llvm::Type* word = type_of(core::word_type);
  llvm::Type* distance = type_of(core::u32_type);
  const auto address = [&](llvm::Constant* value) { return llvm::ConstantExpr::getPtrToInt(value, word); };
  std::vector<llvm::Constant*> entries(program.entries.size(), llvm::Constant::getNullValue(distance));
  for (size_t tag = 0; tag < entries.size(); ++tag) {
    if (!program.entries[tag]) continue;
    entries[tag] = llvm::ConstantExpr::getTrunc(
        llvm::ConstantExpr::getSub(address(function(program.entries[tag])), address(closure_table)), distance);
  }
  closure_table->replaceInitializer(llvm::ConstantArray::get(llvm::ArrayType::get(distance, entries.size()), entries));
  for (const mir::DataId id : program.data.ids()) {
    if (partition_.is_cut() && partition_.data[id].is_large) data(id);
  }
}

void ModuleWriter::show_to_parts(llvm::GlobalValue& value, const std::string& symbol,
                                 llvm::GlobalValue::LinkageTypes linkage) {
  value.setName(symbol);
  value.setLinkage(linkage);
  value.setVisibility(llvm::GlobalValue::HiddenVisibility);
}

void ModuleWriter::repeat_in_parts(llvm::GlobalVariable& variable, const std::string& symbol) const {
  if (!partition_.is_cut()) return;
  show_to_parts(variable, symbol, llvm::GlobalValue::LinkOnceODRLinkage);
  // Without this the other copies stay as dead bytes, but the link is quicker.
  if (level_ != OptLevel::O0) variable.setComdat(module.getOrInsertComdat(symbol));
}

void ModuleWriter::share_from_root(llvm::GlobalVariable& variable, const std::string& symbol) const {
  if (partition_.is_cut()) show_to_parts(variable, symbol, llvm::GlobalValue::ExternalLinkage);
  if (part_ != root_part) variable.setInitializer(nullptr);
  variable.setConstant(true);
}

// The runtime's shim calls this with the heap's address. It runs a command, or a library's statements.
llvm::Function* ModuleWriter::write_start() {
  llvm::IRBuilder<> builder(module.getContext());
  auto* start = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), {builder.getInt64Ty()}, false),
                                       llvm::Function::InternalLinkage, "xo_start", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", start));
  llvm::Value* heap = start->getArg(0);
  if (program.has_threads) {
    // So each shape is as far from the heap's start in every thread, which lets a cell be copied to another.
    llvm::GlobalVariable* area =
        add_variable(llvm::ArrayType::get(builder.getInt8Ty(), mir::layout::runtime_area), "runtime_area");
    keep_per_thread(*area);
    heap = builder.CreateAdd(builder.CreatePtrToInt(builder.CreateThreadLocalAddress(area), heap->getType()),
                             builder.getInt64(mir::layout::runtime_area));
  }
  builder.CreateStore(heap, heap_start);
  if (program.start) {
    llvm::CallInst* run = builder.CreateCall(function(program.start));
    run->setCallingConv(function(program.start)->getCallingConv());
    // This function has no debug information to take in the program's.
    if (debug) run->setIsNoInline();
  }
  builder.CreateRetVoid();
  return start;
}

void ModuleWriter::write_main(llvm::Function* start) {
  llvm::IRBuilder<> builder(module.getContext());
  auto* main = llvm::Function::Create(
      llvm::FunctionType::get(builder.getInt32Ty(), {builder.getInt32Ty(), builder.getPtrTy()}, false),
      llvm::Function::ExternalLinkage, "main", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", main));
  builder.CreateCall(module.getOrInsertFunction("xo_set_arguments", builder.getVoidTy(), builder.getPtrTy()),
                     {main->getArg(1)});
  auto end_of_calls = [&](const char* symbol) -> llvm::Constant* {
    if (!debug) return llvm::ConstantPointerNull::get(builder.getPtrTy());
    llvm::GlobalVariable* end = module.getOrInsertGlobal(symbol, builder.getInt32Ty());
    end->setDSOLocal(true);
    return end;
  };
  llvm::Type* pointer = builder.getPtrTy();
  builder.CreateRet(
      builder.CreateCall(module.getOrInsertFunction("xo_run_v2", builder.getInt32Ty(), pointer, pointer, pointer),
                         {start, end_of_calls(first_call_symbol), end_of_calls(last_call_symbol)}));
}

llvm::Type* ModuleWriter::type_of(mir::TypeId slot) const {
  llvm::LLVMContext& context = module.getContext();
  if (slot == core::float_type) return llvm::Type::getDoubleTy(context);
  if (slot == core::f32_type) return llvm::Type::getFloatTy(context);
  if (slot == core::address_type) return llvm::PointerType::getUnqual(context);
  return llvm::Type::getIntNTy(context, core::format_of(slot).bits);
}

bool ModuleWriter::returns_in_memory(const mir::TypeList& results) {
  ptrdiff_t floats = std::ranges::count_if(results, core::is_floating);
  return floats > float_result_registers || std::ssize(results) - floats > integer_result_registers;
}

llvm::StructType* ModuleWriter::record_of(const mir::TypeList& results) const {
  llvm::SmallVector<llvm::Type*> fields;
  for (mir::TypeId result : results) fields.push_back(type_of(result));
  return llvm::StructType::get(module.getContext(), fields);
}

llvm::FunctionType* ModuleWriter::signature(const mir::TypeList& parameters, const mir::TypeList& results) const {
  llvm::Type* result = llvm::Type::getVoidTy(module.getContext());
  llvm::SmallVector<llvm::Type*> types;
  if (returns_in_memory(results)) {
    types.push_back(llvm::PointerType::getUnqual(module.getContext()));
  } else if (!results.empty()) {
    result = results.size() == 1 ? type_of(results[0]) : record_of(results);
  }
  for (mir::TypeId parameter : parameters) types.push_back(type_of(parameter));
  return llvm::FunctionType::get(result, types, false);
}

llvm::Function* ModuleWriter::function(mir::FunctionId id) {
  if (functions_[id]) return functions_[id];
  const mir::Function& source = program.functions[id];
  mir::TypeList parameters;
  for (mir::Value parameter : source.parameters()) parameters.push_back(program.type_of(source, parameter));
  llvm::FunctionType* type = signature(parameters, source.results);
  if (source.info.import) return functions_[id] = declare_import(*source.info.import, type);
  llvm::Function* made = llvm::Function::Create(type, llvm::Function::InternalLinkage, source.info.name, module);
  const Partition::Function& place = partition_.functions[id];
  if (partition_.is_cut()) made->setName(place.symbol);
  if (place.is_called_from_afar) show_to_parts(*made, place.symbol, llvm::GlobalValue::ExternalLinkage);
  made->setCallingConv(place.is_in_tail_calls ? llvm::CallingConv::Tail : llvm::CallingConv::Fast);
  made->setDoesNotThrow();
  if (source.info.inlining == core::Inlining::Never) made->addFnAttr(llvm::Attribute::NoInline);
  // MIR has inlined these where that pays. The other calls should be small, and spill nothing.
  if ((level_ != OptLevel::O0 || !debug) &&
      (id == program.hooks[core::Hook::Retain] || id == program.hooks[core::Hook::Release])) {
    made->setCallingConv(llvm::CallingConv::PreserveMost);
    made->addFnAttr(llvm::Attribute::NoInline);
  }
  if (id == program.hooks[core::Hook::Allocate] || id == program.hooks[core::Hook::Free])
    made->addFnAttr(llvm::Attribute::NoInline);
  if (source.info.is_cold) made->addFnAttr(llvm::Attribute::Cold);
  if (source.info.favours_size || level_ == OptLevel::Oz) {
    made->addFnAttr(llvm::Attribute::OptimizeForSize);
    made->addFnAttr(llvm::Attribute::MinSize);
  }
  if (place.part == part_) pending_functions_.push_back(id);
  return functions_[id] = made;
}

void ModuleWriter::free_symbol(const std::string& symbol) const {
  llvm::GlobalValue* holder = module.getNamedValue(symbol);
  if (holder && holder->hasLocalLinkage()) holder->setName(symbol + ".own");
}

// A symbol has one type in LLVM, and may be imported at several, so each import is a function that calls it.
llvm::Function* ModuleWriter::declare_import(const core::Import& import, llvm::FunctionType* type) {
  const std::string symbol = symbols.import_symbol(import.module, import.name);
  free_symbol(symbol);
  llvm::Value* callee = module.getOrInsertFunction(symbol, type).getCallee();
  if (auto* declared = llvm::dyn_cast<llvm::Function>(callee); declared && declared->getFunctionType() == type) {
    if (c_abi::CInterface::is_optional(import.module)) declared->setLinkage(llvm::Function::ExternalWeakLinkage);
    if (c_abi::CInterface::is_optional(import.module) || c_abi::CInterface::is_runtime(import.module)) return declared;
  }
  auto* adapter = llvm::Function::Create(type, llvm::Function::InternalLinkage, symbol + ".as", module);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", adapter));
  if (!program.is_library) flush_output(builder, module);
  // Nothing says whether the function is variadic. On Linux, such a call suits every function: it differs only in
  // that x86-64 counts the floats in a spare register.
  auto* variadic = llvm::FunctionType::get(type->getReturnType(), type->params(), true);
  llvm::CallInst* call =
      builder.CreateCall(variadic, callee, llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(adapter->args())));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  return adapter;
}

llvm::GlobalVariable* ModuleWriter::add_variable(llvm::Type* type, const std::string& name) {
  auto* variable = new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                            llvm::Constant::getNullValue(type), name);
  variable->setAlignment(llvm::Align(address_size));
  return variable;
}

void ModuleWriter::keep_per_thread(llvm::GlobalVariable& variable) const {
  if (program.has_threads) variable.setThreadLocalMode(llvm::GlobalValue::LocalExecTLSModel);
}

llvm::GlobalVariable* ModuleWriter::global(mir::GlobalId id) {
  if (globals_[id]) return globals_[id];
  const mir::Global& source = program.globals[id];
  llvm::GlobalVariable* variable = add_variable(type_of(source.type), source.name);
  variable->setInitializer(constant(source.initial));
  variable->setConstant(!source.is_mutable);
  if (source.is_mutable) keep_per_thread(*variable);
  repeat_in_parts(*variable, partition_.global_symbols[id]);
  return globals_[id] = variable;
}

llvm::Constant* ModuleWriter::constant(mir::Value value) {
  const mir::Constant& source = program.constants[value];
  llvm::Type* type = type_of(source.type);
  if (source.is_blank) return llvm::Constant::getNullValue(type);
  if (type->isDoubleTy()) return llvm::ConstantFP::get(type, llvm::APFloat(std::bit_cast<double>(source.value)));
  if (type->isFloatTy()) return llvm::ConstantFP::get(type, std::bit_cast<double>(source.value));
  if (type->isIntegerTy()) return llvm::ConstantInt::get(type, source.value, source.value < 0);
  llvm::Constant* number = llvm::ConstantInt::get(type_of(core::word_type), source.value, true);
  if (!source.data) return llvm::ConstantExpr::getIntToPtr(number, type);
  return llvm::ConstantExpr::getGetElementPtr(llvm::Type::getInt8Ty(module.getContext()), data(source.data), number);
}

llvm::GlobalVariable* ModuleWriter::data(mir::DataId id) {
  const auto& [symbol, is_large] = partition_.data[id];
  llvm::GlobalVariable*& variable = data_[id];
  if (!variable && partition_.is_cut()) variable = module.getNamedGlobal(symbol);
  if (variable) return variable;
  variable = add_variable(llvm::Type::getInt8Ty(module.getContext()), std::string(program.data[id].kind));
  variable->setAlignment(llvm::Align(program.data[id].alignment));
  if (program.data[id].is_mutable) keep_per_thread(*variable);
  is_large ? share_from_root(*variable, symbol) : repeat_in_parts(*variable, symbol);
  if (!variable->isDeclaration()) pending_data_.push_back(id);
  return variable;
}

void ModuleWriter::write_data(mir::DataId id) {
  const mir::Data& data = program.data[id];
  llvm::SmallVector<llvm::Constant*> parts;
  size_t written = 0;
  const auto write_until = [&](size_t end) {
    const llvm::StringRef bytes = llvm::StringRef(data.bytes).slice(written, end);
    if (!bytes.empty()) parts.push_back(llvm::ConstantDataArray::getString(module.getContext(), bytes, false));
    written = end + address_size;
  };
  for (const auto [offset, address] : data.links) {
    write_until(offset);
    parts.push_back(constant(address));
  }
  write_until(data.bytes.size());
  data_[id]->replaceInitializer(llvm::ConstantStruct::getAnon(parts, true));
  data_[id]->setConstant(!data.is_mutable);
}

}  // namespace xo::native

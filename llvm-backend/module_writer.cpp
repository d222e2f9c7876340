#include "llvm-backend/module_writer.hpp"

#include <llvm/IR/IRBuilder.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/hash.hpp"
#include "llvm-backend/c_interface.hpp"
#include "llvm-backend/debug_info.hpp"
#include "llvm-backend/function_writer.hpp"
#include "llvm-backend/library_entries.hpp"
#include "llvm-backend/stack_traces.hpp"
#include "mir/call_graph.hpp"

namespace xo::native {
namespace {

// What both x86-64 and AArch64 return in registers.
constexpr ptrdiff_t integer_result_registers = 3;
constexpr ptrdiff_t float_result_registers = 2;

llvm::Constant* narrow_number(llvm::LLVMContext& context, uint64_t value) {
  return llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), value);
}

llvm::Constant* zero_bytes(llvm::LLVMContext& context, uint64_t count) {
  return llvm::ConstantAggregateZero::get(llvm::ArrayType::get(llvm::Type::getInt8Ty(context), count));
}

// `tailcc` moves the stack pointer around every call, so only the functions that need it have it: the entries of
// closures, and those in a cycle of tail calls.
Table<mir::FunctionId, bool> find_tail_callers(mir::Program& program) {
  Table<mir::FunctionId, bool> found(program.functions.size());
  for (auto [type, variant] : mir::find_reach(program).closures)
    found[program.types.variants(type)[variant].entry] = true;
  for (mir::FunctionId id : program.functions.ids()) {
    for (const mir::Block& block : program.functions[id].blocks) {
      if (!block.instructions.empty() && block.instructions.back().is_tail_call) found[id] = true;
    }
  }
  return found;
}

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

ModuleWriter::ModuleWriter(const Context& context, mir::Program& program, const CInterface& symbols,
                           llvm::Module& module, OptLevel level)
    : program(program),
      symbols(symbols),
      module(module),
      heap_start(add_variable(type_of(core::int_type), "heap_start")),
      closure_table(add_variable(llvm::Type::getInt8Ty(module.getContext()), "closures")),
      debug(program.debug.scopes.empty() ? nullptr : std::make_unique<DebugInfo>(context, program, module, level)),
      context_(context),
      in_tail_calls_(find_tail_callers(program)),
      functions_(program.functions.size()),
      globals_(program.globals.size()),
      static_data_(program.constants.size()) {}

ModuleWriter::~ModuleWriter() = default;

void ModuleWriter::write() {
  if (program.is_library) {
    write_library_entries(*this, write_start());
  } else {
    write_main(write_start());
  }
  while (!pending_functions_.empty() || !pending_cells_.empty()) {
    for (mir::FunctionId id : std::exchange(pending_functions_, {}))
      FunctionWriter(*this, program.functions[id], *functions_[id]).write();
    for (mir::Value value : std::exchange(pending_cells_, {})) write_static_cell(value);
  }
  auto* table_type = llvm::ArrayType::get(llvm::PointerType::getUnqual(module.getContext()), entries_.size());
  closure_table->replaceInitializer(llvm::ConstantArray::get(table_type, entries_));
  closure_table->setConstant(true);
  if (debug) debug->finish();
}

// The runtime's shim calls this with the heap's address. It runs a command, or a library's statements.
llvm::Function* ModuleWriter::write_start() {
  llvm::IRBuilder<> builder(module.getContext());
  auto* start = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), {builder.getInt64Ty()}, false),
                                       llvm::Function::InternalLinkage, "xo_start", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", start));
  builder.CreateStore(start->getArg(0), heap_start);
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
  if (core::is_number(slot)) return llvm::Type::getIntNTy(context, core::format_of(slot).bits);
  return llvm::PointerType::getUnqual(context);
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
  made->setCallingConv(in_tail_calls_[id] ? llvm::CallingConv::Tail : llvm::CallingConv::Fast);
  made->setDoesNotThrow();
  if (source.info.inlining == core::Inlining::Never) made->addFnAttr(llvm::Attribute::NoInline);
  if (id == program.hooks[core::Hook::Overflow]) made->addFnAttr(llvm::Attribute::Cold);
  pending_functions_.push_back(id);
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
    if (CInterface::is_optional(import.module)) declared->setLinkage(llvm::Function::ExternalWeakLinkage);
    if (CInterface::is_optional(import.module) || CInterface::is_runtime(import.module)) return declared;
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

llvm::GlobalVariable* ModuleWriter::global(mir::GlobalId id) {
  if (globals_[id]) return globals_[id];
  const mir::Global& source = program.globals[id];
  llvm::GlobalVariable* variable = add_variable(type_of(source.type), source.name);
  variable->setInitializer(constant(source.initial));
  variable->setConstant(!source.is_mutable);
  return globals_[id] = variable;
}

std::optional<uint32_t> ModuleWriter::tag_of(mir::TypeId type, uint32_t variant) {
  if (program.types[type].kind != mir::TypeKind::Function) return variant;
  mir::FunctionId entry = program.types.variants(type)[variant].entry;
  if (!entry || !program.functions[entry].is_live()) return std::nullopt;
  auto [place, is_new] = entry_places_.try_emplace(entry, entries_.size());
  if (is_new) entries_.push_back(function(entry));
  return place->second;
}

const mir::CellLayout& ModuleWriter::cell(mir::TypeId type, uint32_t variant) {
  auto [entry, is_new] = cells_.try_emplace(pair_key(type.index, variant));
  if (is_new) entry->second = mir::lay_out_cell(program.layouts, type, variant, address_size);
  return entry->second;
}

llvm::GlobalVariable* ModuleWriter::shape(const mir::CellLayout& layout) {
  llvm::GlobalVariable*& known = shapes_[{layout.size, layout.references_start, layout.references_end}];
  if (known) return known;
  llvm::LLVMContext& context = module.getContext();
  llvm::Constant* record = llvm::ConstantStruct::getAnon(
      {zero_bytes(context, mir::shape_size_offset), narrow_number(context, layout.size),
       narrow_number(context, layout.references_start), narrow_number(context, layout.references_end)});
  known = add_variable(record->getType(), "shape");
  known->setInitializer(record);
  return known;
}

llvm::Constant* ModuleWriter::constant(mir::Value value) {
  const mir::Constant& source = program.constants[value];
  llvm::Type* type = type_of(source.type);
  if (source.is_blank) return llvm::Constant::getNullValue(type);
  if (type->isDoubleTy()) return llvm::ConstantFP::get(type, llvm::APFloat(std::bit_cast<double>(source.value)));
  if (type->isFloatTy()) return llvm::ConstantFP::get(type, std::bit_cast<double>(source.value));
  if (type->isIntegerTy()) return llvm::ConstantInt::get(type, source.value, source.value < 0);
  llvm::Constant*& known = static_data_[value.constant()];
  if (known) return known;
  if (source.type == core::buffer_type) return known = add_buffer(context_.symbols[Symbol(source.value)]);
  if (std::optional<uint32_t> immediate = program.layouts.immediate(source.type, static_cast<uint32_t>(source.value))) {
    return known = llvm::ConstantExpr::getIntToPtr(llvm::ConstantInt::get(type_of(core::int_type), *immediate), type);
  }
  pending_cells_.push_back(value);
  return known = add_variable(llvm::Type::getInt8Ty(module.getContext()), "constant");
}

// A count of zero marks static data. A word of padding lets `load_word` read past the end.
llvm::Constant* ModuleWriter::add_buffer(std::string_view bytes) {
  llvm::LLVMContext& context = module.getContext();
  llvm::Constant* size = narrow_number(context, bytes.size());
  llvm::Constant* content = llvm::ConstantStruct::getAnon({narrow_number(context, 0), size, size,
                                                           llvm::ConstantDataArray::getString(context, bytes, false),
                                                           zero_bytes(context, 8)});
  llvm::GlobalVariable* buffer = add_variable(content->getType(), "bytes");
  buffer->setInitializer(content);
  buffer->setConstant(true);
  return buffer;
}

void ModuleWriter::write_static_cell(mir::Value value) {
  llvm::LLVMContext& context = module.getContext();
  const mir::Constant& source = program.constants[value];
  auto variant = static_cast<uint32_t>(source.value);
  std::map<uint32_t, llvm::Constant*> by_offset;
  mir::CellLayout layout;
  if (program.types[source.type].kind == mir::TypeKind::Slots) {
    const mir::CellLayout element =
        mir::lay_out_element(program.layouts, program.types[source.type].arguments[0], address_size);
    layout = mir::lay_out_row(element, variant);
    by_offset = {{mir::slots_length_offset, narrow_number(context, variant)},
                 {mir::slots_format_offset, narrow_number(context, mir::element_format(element))}};
  } else {
    layout = cell(source.type, variant);
  }
  for (size_t slot = 0; slot < source.fields.size(); ++slot)
    by_offset[layout.offsets[slot]] = constant(source.fields[slot]);
  llvm::SmallVector<llvm::Constant*> parts{narrow_number(context, 0),
                                           narrow_number(context, tag_of(source.type, variant).value_or(0))};
  uint32_t end = mir::tag_offset + 4;
  for (auto [offset, field] : by_offset) {
    if (offset > end) parts.push_back(zero_bytes(context, offset - end));
    parts.push_back(field);
    end = offset + (field->getType()->isIntegerTy(32) ? 4 : address_size);
  }
  auto* variable = llvm::cast<llvm::GlobalVariable>(static_data_[value.constant()]);
  variable->replaceInitializer(llvm::ConstantStruct::getAnon(parts));
  variable->setConstant(true);
}

}  // namespace xo::native

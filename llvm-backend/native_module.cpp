#include "llvm-backend/native_module.hpp"

#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Target/TargetMachine.h>

#include <algorithm>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "llvm-backend/module_writer.hpp"
#include "llvm-backend/stack_traces.hpp"

namespace xo::native {
namespace {

std::unique_ptr<llvm::TargetMachine> make_machine(std::string_view name, OptLevel level) {
  llvm::Triple triple(llvm::Triple::normalize(name));
  if (triple.isX86()) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
  } else {
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
    LLVMInitializeAArch64AsmParser();
  }
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target) bug(error);
  // The second level of x86-64 rounds floats and counts bits without libm, and every processor since 2011 has it.
  const char* processor = triple.isX86() ? "x86-64-v2" : "generic";
  auto effort = level == OptLevel::O0 ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Default;
  return std::unique_ptr<llvm::TargetMachine>(
      target->createTargetMachine(triple, processor, "", {}, llvm::Reloc::PIC_, std::nullopt, effort));
}

// LLVM 22 for x86-64 drops the stack arguments of a `musttail` call. Under `tailcc` a plain `tail` call is guaranteed
// too, once no optimisation can move it out of tail position.
void weaken_tail_calls(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::BasicBlock& block : function) {
      if (llvm::CallInst* call = block.getTerminatingMustTailCall()) call->setTailCallKind(llvm::CallInst::TCK_Tail);
    }
  }
}

bool pops_arguments(const llvm::Instruction& instruction) {
  constexpr unsigned argument_registers = 8;
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call && call->getCallingConv() == llvm::CallingConv::Tail && !call->isMustTailCall() &&
         call->arg_size() > argument_registers;
}

// LLVM 22 for AArch64 may reload a value from the stack pointer before it has undone what a `tailcc` callee popped. A
// frame whose size is unknown is reached through the frame pointer instead.
void hide_frame_sizes(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (std::ranges::none_of(function,
                             [](const auto& block) { return std::any_of(block.begin(), block.end(), pops_arguments); }))
      continue;
    llvm::IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    const auto opaque = [&](llvm::Value* value) {
      auto* type = llvm::FunctionType::get(value->getType(), {value->getType()}, false);
      return builder.CreateCall(llvm::InlineAsm::get(type, "", "=r,0", true), {value});
    };
    opaque(builder.CreateAlloca(builder.getInt8Ty(), opaque(builder.getInt64(0))));
  }
}

}  // namespace

struct NativeModule::Parts {
  OptLevel level;
  std::unique_ptr<llvm::TargetMachine> machine;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = std::make_unique<llvm::Module>("program", context);
};

NativeModule::NativeModule(std::string_view target, OptLevel level)
    : parts_(std::make_unique<Parts>(level, make_machine(target, level))) {}

void NativeModule::emit(const Context& context, mir::Program& program, const CInterface& symbols) {
  llvm::Module& module = *parts_->module;
  module.setTargetTriple(parts_->machine->getTargetTriple());
  module.setDataLayout(parts_->machine->createDataLayout());
  ModuleWriter(context, program, symbols, module, parts_->level).write();
  if (parts_->level != OptLevel::Oz) return;
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    function.addFnAttr(llvm::Attribute::OptimizeForSize);
    function.addFnAttr(llvm::Attribute::MinSize);
  }
}

NativeModule::~NativeModule() = default;

Result<> NativeModule::read_bitcode(std::string_view bitcode) {
  auto module = llvm::parseBitcodeFile({bitcode, "program"}, parts_->context);
  if (!module) return std::unexpected(llvm::toString(module.takeError()));
  parts_->module = std::move(*module);
  return {};
}

Result<> NativeModule::verify() const {
  std::string findings;
  llvm::raw_string_ostream stream(findings);
  if (llvm::verifyModule(*parts_->module, &stream)) return std::unexpected(findings);
  return {};
}

// The C API builds the pipeline, because the C++ one takes a minute to compile.
Result<> NativeModule::optimise() {
  constexpr std::string_view level_names = "0123z";
  const std::string pipeline = concat("default<O", level_names[std::to_underlying(parts_->level)], '>');
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  // Instances of a generic function often have the same code. A debugger should see each under its own name.
  LLVMPassBuilderOptionsSetMergeFunctions(options, parts_->module->debug_compile_units().empty());
  LLVMErrorRef error = LLVMRunPasses(llvm::wrap(parts_->module.get()), pipeline.c_str(),
                                     reinterpret_cast<LLVMTargetMachineRef>(parts_->machine.get()), options);
  LLVMDisposePassBuilderOptions(options);
  if (error) return std::unexpected(llvm::toString(llvm::unwrap(error)));
  return {};
}

std::string NativeModule::to_text() const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  parts_->module->print(stream, nullptr);
  return text;
}

// With the order of uses, the same object comes from the bitcode as from the module.
std::string NativeModule::to_bitcode() const {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(*parts_->module, stream, true);
  return bitcode;
}

Result<std::string> NativeModule::to_object() {
  if (!parts_->module->debug_compile_units().empty()) mark_calls(*parts_->module);
  if (parts_->machine->getTargetTriple().isX86()) weaken_tail_calls(*parts_->module);
  if (parts_->machine->getTargetTriple().isAArch64()) hide_frame_sizes(*parts_->module);
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  if (parts_->machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile)) {
    return std::unexpected("the target cannot write object files");
  }
  passes.run(*parts_->module);
  return std::string(object);
}

std::string digest(std::string_view bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::utohexstr(hash.high64, true, 16) + llvm::utohexstr(hash.low64, true, 16);
}

}  // namespace xo::native

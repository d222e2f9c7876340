#include "llvm-backend/native_module.hpp"

#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Target/TargetMachine.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "llvm-backend/module_writer.hpp"
#include "llvm-backend/stack_traces.hpp"

namespace xo::native {
namespace {

// Each of the passes that pay, once. MIR has done most of what the default pipeline repeats them for.
constexpr auto thrifty_pipeline =
    "ipsccp,globalopt,deadargelim,"
    "cgscc(inline,function-attrs,function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,jump-threading,"
    "simplifycfg,loop-mssa(loop-rotate,licm),loop(loop-idiom,indvars))),"
    "globaldce,function(loop-vectorize,loop-unroll<O2>,instsimplify,div-rem-pairs,simplifycfg)";

void register_target(const llvm::Triple& triple) {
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
}

std::unique_ptr<llvm::TargetMachine> make_machine(std::string_view name, OptLevel level, bool is_plain) {
  const llvm::Triple triple(llvm::Triple::normalize(name));
  // A process compiles for one target.
  static std::once_flag registered;
  std::call_once(registered, register_target, triple);
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target) bug(error);
  // The second level of x86-64 rounds floats and counts bits without libm, and every processor since 2011 has it.
  const char* processor = triple.isX86() ? "x86-64-v2" : "generic";
  auto effort = llvm::CodeGenOptLevel::Default;
  if (level == OptLevel::O0) effort = is_plain ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Less;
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

struct NativeModule::State {
  OptLevel level;
  bool is_cut;
  std::unique_ptr<llvm::TargetMachine> machine;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = std::make_unique<llvm::Module>("program", context);
};

NativeModule::NativeModule(const Source& source, uint32_t part, std::string_view target, OptLevel level)
    : state_(std::make_unique<State>(level, source.partition.is_cut(),
                                     make_machine(target, level, source.partition.parts[part].is_plain))) {
  llvm::Module& module = *state_->module;
  module.setTargetTriple(state_->machine->getTargetTriple());
  module.setDataLayout(state_->machine->createDataLayout());
  ModuleWriter(source, part, module, level).write();
}

NativeModule::~NativeModule() = default;

Result<> NativeModule::verify() const {
  std::string findings;
  llvm::raw_string_ostream stream(findings);
  if (llvm::verifyModule(*state_->module, &stream)) return std::unexpected(findings);
  return {};
}

// The C API builds the pipeline, because the C++ one takes a minute to compile.
Result<> NativeModule::optimise() {
  constexpr std::string_view level_names = "0123z";
  const bool is_thrifty = state_->is_cut && (state_->level == OptLevel::O1 || state_->level == OptLevel::O2);
  const std::string pipeline =
      is_thrifty ? thrifty_pipeline : concat("default<O", level_names[std::to_underlying(state_->level)], '>');
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  // Instances of a generic function often have the same code. A debugger should see each under its own name.
  LLVMPassBuilderOptionsSetMergeFunctions(options, state_->module->debug_compile_units().empty());
  LLVMErrorRef error = LLVMRunPasses(llvm::wrap(state_->module.get()), pipeline.c_str(),
                                     reinterpret_cast<LLVMTargetMachineRef>(state_->machine.get()), options);
  LLVMDisposePassBuilderOptions(options);
  if (error) return std::unexpected(llvm::toString(llvm::unwrap(error)));
  return {};
}

std::string NativeModule::to_text() const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  state_->module->print(stream, nullptr);
  return text;
}

Result<std::string> NativeModule::to_object() {
  if (!state_->module->debug_compile_units().empty()) mark_calls(*state_->module);
  if (state_->machine->getTargetTriple().isX86()) weaken_tail_calls(*state_->module);
  if (state_->machine->getTargetTriple().isAArch64()) hide_frame_sizes(*state_->module);
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  if (state_->machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile)) {
    return std::unexpected("the target cannot write object files");
  }
  passes.run(*state_->module);
  return std::string(object);
}

void for_each_in_parallel(size_t count, const std::function<void(size_t)>& work) {
  // LLVM recurses along a long function.
  constexpr unsigned stack_size = 256 << 20;
  std::atomic<size_t> next = 0;
  std::vector<std::exception_ptr> faults(count);
  const auto serve = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        faults[index] = std::current_exception();
      }
    }
  };
  std::vector<llvm::thread> helpers;
  while (helpers.size() + 1 < std::min<size_t>(count, llvm::hardware_concurrency().compute_thread_count()))
    helpers.emplace_back(std::optional(stack_size), serve);
  serve();
  for (llvm::thread& helper : helpers) helper.join();
  for (const std::exception_ptr& fault : faults) {
    if (fault) std::rethrow_exception(fault);
  }
}

std::string digest(std::string_view bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::utohexstr(hash.high64, true, 16) + llvm::utohexstr(hash.low64, true, 16);
}

}  // namespace xo::native

// The JIT runs the very objects that `build` would link, so the two cannot differ.
#include "llvm-backend/jit.hpp"

#include <dlfcn.h>
#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>

#include <bit>
#include <vector>

#include "c_abi/system_libraries.hpp"

extern "C" {
#include "runtime/native/heap.h"
#include "runtime/native/os.h"
#include "runtime/native/schedulers.h"
#include "runtime/native/services/services.h"
#include "runtime/native/shim.h"
#include "runtime/native/streams.h"
}

namespace xo::native {
namespace {

std::unexpected<std::string> failure(LLVMErrorRef error) {
  char* message = LLVMGetErrorMessage(error);
  std::string text(message);
  LLVMDisposeErrorMessage(message);
  return std::unexpected(text);
}

// The C library is found in the process, but the shim is not among this program's dynamic symbols.
LLVMErrorRef define_shim(LLVMOrcLLJITRef jit) {
  std::vector<LLVMOrcCSymbolMapPair> symbols;
  const auto define = [&](const char* name, auto* address) {
    symbols.push_back({LLVMOrcLLJITMangleAndIntern(jit, name),
                       {std::bit_cast<uint64_t>(address), {LLVMJITSymbolGenericFlagsExported, 0}}});
  };
  define("xo_run_v2", xo_run_v2);
  define("xo_set_arguments", xo_set_arguments);
  define("xo_unwritten", &xo_unwritten);
  define("xo_flush", xo_flush);
#define XO_SYSTEM_CALL(name, function) define(#function, function);
#include "bytecode/system_calls.def"
  return LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(jit),
                               LLVMOrcAbsoluteSymbols(symbols.data(), symbols.size()));
}

}  // namespace

Result<Main> load_objects(std::span<const std::string> objects, std::span<const std::string> libraries) {
  // The C library's own parts are loaded already. Any other that is missing shows as its missing symbols.
  std::string unloaded;
  for (const std::string& library : libraries) {
    if (c_abi::library_of(library) != nullptr) continue;
    const bool is_path = library.contains('/');
    if (!dlopen((is_path ? library : "lib" + library + ".so").c_str(), RTLD_NOW | RTLD_GLOBAL) && is_path)
      unloaded = std::string("`--jit` can load only shared libraries: ") + dlerror();
  }
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMOrcLLJITRef jit = nullptr;
  LLVMOrcExecutorAddress main = 0;
  LLVMErrorRef error = LLVMOrcCreateLLJIT(&jit, nullptr);
  if (!error) error = define_shim(jit);
  for (const std::string& object : objects) {
    if (error) break;
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(object.data(), object.size(), "program");
    error = LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), buffer);
  }
  if (!error) error = LLVMOrcLLJITLookup(jit, &main, "main");
  if (error) return unloaded.empty() ? failure(error) : std::unexpected(unloaded);
  return std::bit_cast<Main>(main);
}

}  // namespace xo::native

// The JIT runs the very object that `build` would link, so the two cannot differ.
#include "llvm-backend/jit.hpp"

#include <dlfcn.h>
#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>

#include <array>
#include <bit>

extern "C" {
#include "runtime/native/library.h"
#include "runtime/native/os.h"
#include "runtime/native/shim.h"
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
  auto symbol = [&](const char* name, auto* function) {
    LLVMJITSymbolFlags flags{LLVMJITSymbolGenericFlagsExported | LLVMJITSymbolGenericFlagsCallable, 0};
    return LLVMOrcCSymbolMapPair{LLVMOrcLLJITMangleAndIntern(jit, name), {std::bit_cast<uint64_t>(function), flags}};
  };
  std::array symbols{symbol("xo_run_v1", xo_run_v1),
                     symbol("xo_write", xo_write),
                     symbol("xo_write_to_stdio", xo_write_to_stdio),
                     symbol("xo_exit", xo_exit),
                     symbol("xo_exit_after_failure", xo_exit_after_failure),
                     symbol("xo_random_bits", xo_random_bits),
                     symbol("xo_set_arguments", xo_set_arguments),
                     symbol("xo_arguments", xo_arguments),
                     symbol("xo_environment", xo_environment),
                     symbol("xo_list_directory", xo_list_directory),
                     symbol("xo_terminal_size", xo_terminal_size),
                     symbol("xo_status", xo_status),
                     symbol("xo_working_directory", xo_working_directory),
                     symbol("xo_clock", xo_clock),
                     symbol("xo_utc_offset", xo_utc_offset),
                     symbol("xo_pause", xo_pause),
                     symbol("xo_read", xo_read),
                     symbol("xo_write_some", xo_write_some),
                     symbol("xo_open", xo_open),
                     symbol("xo_close", xo_close),
                     symbol("xo_change_path", xo_change_path),
                     symbol("xo_make_room", xo_make_room)};
  return LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(jit),
                               LLVMOrcAbsoluteSymbols(symbols.data(), symbols.size()));
}

}  // namespace

Result<Main> load_object(std::string_view object, std::span<const std::string> libraries) {
  // The C library's own parts are loaded already. Any other that is missing shows as its missing symbols.
  for (const std::string& library : libraries)
    dlopen((library.contains('/') ? library : "lib" + library + ".so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMOrcLLJITRef jit = nullptr;
  LLVMOrcExecutorAddress main = 0;
  LLVMErrorRef error = LLVMOrcCreateLLJIT(&jit, nullptr);
  if (!error) error = define_shim(jit);
  if (!error) {
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(object.data(), object.size(), "program");
    error = LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), buffer);
  }
  if (!error) error = LLVMOrcLLJITLookup(jit, &main, "main");
  if (error) return failure(error);
  return std::bit_cast<Main>(main);
}

}  // namespace xo::native

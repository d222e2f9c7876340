#pragma once

#include <llvm/IR/Module.h>

namespace xo::native {

// The two ends of the program's table of `XoCall`s (runtime/native/shim.h).
inline constexpr auto first_call_symbol = "xo_calls";
inline constexpr auto last_call_symbol = "xo_calls_end";

// Fills that table from the debug locations of calls. It runs after all inlining, so that it names inlined frames too.
void mark_calls(llvm::Module& module);

}  // namespace xo::native

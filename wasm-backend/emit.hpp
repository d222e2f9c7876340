#pragma once

#include <cstdint>
#include <vector>

#include "base/context.hpp"

namespace xo::mir {
struct Program;
}

namespace xo::wasm {

struct EmitOptions {
  // Without the tail-call instructions, only self tail calls run in constant stack.
  bool tail_calls = true;
  // Adds a name section.
  bool names = false;
  // Calls shared routines to allocate and to count references, where faster code would repeat them.
  bool compact = true;
};

struct Emitted {
  std::vector<uint8_t> bytes;
  // Whether some function is so long that an optimiser, which is not linear, would take many seconds over it.
  bool has_huge_function = false;
};

// Encodes counted MIR as a module with a linear memory. It may use multi-value, bulk memory, sign extension,
// saturating conversions, mutable globals and tail calls. The bytes mean nothing if an error was reported.
Emitted emit(Context& context, mir::Program& program, const EmitOptions& options);

}  // namespace xo::wasm

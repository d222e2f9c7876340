#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "mir/debug.hpp"

namespace xo::mir {
struct Program;
}

namespace xo::wasm {

struct EmitOptions {
  // Without the tail-call instructions, only self tail calls run in constant stack.
  bool tail_calls = true;
  // Adds a name section.
  bool names = false;
  // These two repeat what the program was compiled for.
  bool gc = false;
  bool split = false;
  // Whether a loop over arrays may take several elements at a time.
  bool vectorises = false;
  // Whether no optimiser follows, so that the encoder must save what bytes it can.
  bool is_final = false;
};

// The code from an offset up to the next mark came from a place. None if it came from no source.
struct Mark {
  uint32_t offset;
  mir::PlaceId place;
};

struct Emitted {
  // In a split build, the name that the others import it by.
  std::string name;
  std::vector<uint8_t> bytes;
  // Whether some function is so long or deep that an optimiser, which is not linear, would take many seconds over it.
  bool has_huge_function = false;
  // As in its options.
  bool is_final = false;
  // Its constants share so much that following every path through them would not end.
  bool has_many_paths = false;
  // With `-g`, in order. The offsets are from the start of the module.
  std::vector<Mark> marks;
  // With `-g`, for each function that is not an import: the place of each of its calls, in order.
  std::vector<std::vector<mir::PlaceId>> calls;
};

// Encodes MIR, which is lowered unless it is for WasmGC. A module may use multi-value, bulk memory, sign extension,
// saturating conversions, mutable globals and tail calls. There are several only in a split build: each then comes
// after those that it imports from. They mean nothing if an error was reported.
std::vector<Emitted> emit(Context& context, mir::Program& program, const EmitOptions& options);

}  // namespace xo::wasm

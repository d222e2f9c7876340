// A compiled program: its code, and the tables that the code's operands index. The tables only ever grow.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "bytecode/cells.hpp"

namespace xo::bytecode {

using RoutineId = Id<struct RoutineTag>;

// Why a run ended.
enum class Ending : uint8_t {
  Returned,
  Exited,
  Failed,
  StackOverflow,
  OutOfMemory,
  OutOfSteps,
  Interrupted,
  Trapped,
  // What the code of a computed constant may not do.
  NeededItself,
  UsedTheSystem,
  UsedAVariable,
};

// What the instruction Schedule does. All but Resumed are the primitives of their names. That follows a Resume, and
// turns what the frame gave into a status.
enum class Scheduling : uint8_t { Poll, Budget, SetBudget, SetPause, Suspend, SavedFrames, Catches, Resume, Resumed };

struct Routine {
  std::string name;
  // None for what stack traces leave out: generated code, and the inner workings of the runtime.
  FileId file;
  // Its part of the code.
  uint32_t entry = 0;
  uint32_t end = 0;
};

// A place at which the machine may collect garbage or stop.
struct Safepoint {
  // Of the end of the instruction.
  uint32_t offset = 0;
  // Of the routine's slots. For a call they are without the arguments, and for an allocation with the accumulator.
  ShapeId stack;
  RoutineId routine;
  uint32_t line = 0;
};

struct Site {
  FileId file;
  uint32_t line = 0;
};

struct Global {
  Word initial = 0;
  bool is_reference = false;
};

// In `data` and `globals`, a reference is null or the number of a static cell. The cells, and the sites too, are
// numbered from 1.
struct Image {
  std::vector<uint8_t> code;
  Table<RoutineId, Routine> routines;
  Shapes shapes{empty_shape.index + 1};
  // In the order of the code.
  std::vector<Safepoint> safepoints;
  // The static cells, each after those that it refers to.
  std::vector<Word> data;
  std::vector<Global> globals;
  std::vector<Site> sites;
  Table<FileId, std::string> paths;
  // In slots.
  uint32_t largest_frame = 0;
  RoutineId start;
};

std::string disassemble(const Image& image);

std::string serialise(const Image& image);
// None unless the bytes have the form of an image. Its code is not verified, so only this build's is safe to run.
std::optional<Image> deserialise(std::string_view bytes);

}  // namespace xo::bytecode

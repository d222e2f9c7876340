// Runs the routines of an image. Its globals and its heap last from one run to the next, however a run ends.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bytecode/heap.hpp"
#include "bytecode/image.hpp"
#include "bytecode/instructions.hpp"
#include "bytecode/system_calls.hpp"

namespace xo::bytecode {

// The system, as runtime/xo/internal/system/native.xo asks for it. The default has nothing to offer.
class Host {
 public:
  using Function = std::function<Word(std::span<const Word> arguments)>;

  virtual ~Host() = default;
  // Empty if it does not offer the call.
  virtual Function find(SystemCall /*call*/) { return {}; }
  // Of the memory through which bytes pass to and from those functions.
  virtual Word heap_start() { return 0; }
  virtual void* locate(Word address) { return host_memory_at(address); }
  // Asked every few microseconds.
  virtual bool is_interrupted() { return false; }
};

struct Limits {
  // For each run. A step is a call or a round of a loop.
  uint64_t steps = UINT64_MAX;
  size_t stack_bytes = size_t{1} << 30;
  // Of live cells.
  size_t heap_bytes = SIZE_MAX / 4;
};

struct Outcome {
  Ending ending = Ending::Returned;
  // The result, which holds until the next run, or the exit status.
  Word value = 0;
  // Of a failure.
  std::string message;
  Site site;
};

class Machine {
 public:
  Machine(const Image& image, Host& host, Limits limits = {})
      : image_(image), host_(host), limits_(limits), heap_(image.shapes, limits.heap_bytes / sizeof(Word)) {}

  // The routine has no parameters. The image may have grown since the last run.
  Outcome run(RoutineId routine);
  // Visits the calls that were under way when the last run ended, from the innermost, until `visit` gives false.
  void trace(const std::function<bool(const Safepoint&)>& visit) const;
  // Why a run failed, and where.
  std::string describe(const Outcome& outcome) const;
  // The lines of a stack trace of the last run.
  std::string show_trace() const;

 private:
  friend class Interpreter;

  // The two stacks share one region. Values grow down from its end, and return addresses grow up from its start.
  struct Registers {
    const uint8_t* code = nullptr;
    Word* values = nullptr;
    Word* returns = nullptr;
  };
  // What Link leaves on top of a return address.
  struct Link {
    Word result;
    Word cell;
    Word field;
    Word marker;
  };
  struct Stopped {
    Outcome outcome;
  };
  static constexpr size_t link_size = sizeof(Link) / sizeof(Word);
  static constexpr Opcode fill = Opcode::Fill;

  // A return address too, so that Return need not look for a link.
  static Word link_marker() { return std::bit_cast<uintptr_t>(&fill); }
  static const uint8_t* code_at(Word address) { return std::bit_cast<const uint8_t*>(static_cast<uintptr_t>(address)); }

  void load();
  // In interpreter.cpp. It ends by throwing Stopped.
  [[noreturn]] void interpret();

  // The interpreter's slow paths. They work on `saved_`.
  [[noreturn]] void stop(Ending ending, Word value = 0);
  [[noreturn]] void fail(size_t count);
  void collect(Word needed);
  void grow_stack();
  int32_t refuel();
  Word call_host(SystemCall call, size_t count);

  // In frames.cpp. Those that give a word give the accumulator.
  Word unwind();
  Word schedule(Scheduling step, Word input);
  const Link* drop_call(Registers& registers) const;
  Word end_resume(Registers at, Word status);
  void enter(const uint8_t* code);
  Word suspend();
  Word resume(Word frame);

  const Safepoint* safepoint_at(const uint8_t* code) const;
  // From the innermost, until `visit_call` gives false.
  void walk(const auto& visit_call, const auto& visit_link) const;

  const Image& image_;
  Host& host_;
  Limits limits_;
  Heap heap_;
  Region stack_;
  // How much of the stack a call must find free.
  size_t margin_ = 0;
  Registers saved_;
  uint64_t steps_left_ = 0;
  // Polls count this down, and call the routine when it reaches zero. Until the program spawns, it is past that.
  int64_t budget_ = 0;
  uint32_t pause_ = 0;
  // What one frame gives the next, or the frames that were just saved. Nothing is allocated before it is read.
  Word result_ = 0;

  // The image's tables, with addresses.
  std::vector<const uint8_t*> entries_;
  size_t loaded_code_ = 0;
  std::deque<std::vector<Word>> data_;
  size_t loaded_data_ = 0;
  std::vector<Word> statics_{0};
  std::vector<Word> globals_;
  // Each is found when it is first made.
  std::array<Host::Function, system_call_names.size()> system_calls_;
};

}  // namespace xo::bytecode

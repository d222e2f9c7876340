// The pipeline that all back ends share.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "base/file_system.hpp"
#include "driver/options.hpp"

namespace xo::bytecode {
struct Image;
}
namespace xo::core {
class ProgramLowering;
struct Interface;
struct Program;
}  // namespace xo::core
namespace xo::mir {
struct Program;
}

namespace xo::driver {

// Told the name of each phase when it ends. The shell keeps the clock.
using PhaseListener = std::function<void(std::string_view phase)>;

struct Compilation {
  Context& context;
  const FileSystem& files;
  const Options& options;
  PhaseListener phase_ended = [](std::string_view) {};
  // Given what `check` leaves behind. The shell knows whether it is worth freeing.
  void (*discard)(const std::shared_ptr<void>&) = [](const std::shared_ptr<void>&) {};
  // Shown closed Core before MIR is built from it. MIR's functions have the same ids.
  std::function<void(core::Program&)> before_mir = [](const core::Program&) {};
};

// It means nothing after an error.
struct Outcome {
  // MIR, as far as the target or `print_stage` takes it. Null if that is not as far as MIR.
  std::shared_ptr<mir::Program> program;
  std::shared_ptr<core::Interface> interface;
  // Instead of `program`, for the virtual machine.
  std::shared_ptr<bytecode::Image> image;
  // Instead of `program`, for a target that takes closed Core.
  std::shared_ptr<core::Program> closed;
  // As in core::Program.
  std::map<std::string, std::string> documentation;
  // The text of `print_stage`.
  std::string listing;
};

// Loads and checks, and leaves the findings in the context.
void check(const Compilation& compilation);

Outcome compile(const Compilation& compilation);

// For a target that takes generic Core. `translate` may ask for more of the runtime, and is not called after an error.
void compile_generic(const Compilation& compilation, const std::function<void(core::ProgramLowering&)>& translate);

}  // namespace xo::driver

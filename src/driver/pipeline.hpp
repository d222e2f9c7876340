// The pipeline that all back ends share.
#pragma once

#include <functional>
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
struct Interface;
}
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
};

// It means nothing after an error.
struct Outcome {
  // MIR, as far as the target or `print_stage` takes it. Null if that is not as far as MIR.
  std::shared_ptr<mir::Program> program;
  std::shared_ptr<core::Interface> interface;
  // Instead of `program`, for the virtual machine.
  std::shared_ptr<bytecode::Image> image;
  // The text of `print_stage`.
  std::string listing;
};

// Loads and checks, and leaves the findings in the context.
void check(const Compilation& compilation);

Outcome compile(const Compilation& compilation);

}  // namespace xo::driver

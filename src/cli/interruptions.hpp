#pragma once

#include <array>
#include <csignal>

namespace xo::cli {

// While one lives, a signal that would end the process waits, so that temporary files can be removed first.
class DeferredInterruptions {
 public:
  DeferredInterruptions();
  DeferredInterruptions(const DeferredInterruptions&) = delete;
  DeferredInterruptions& operator=(const DeferredInterruptions&) = delete;
  ~DeferredInterruptions();

  // The signal that is waiting, or 0.
  static int waiting();

 private:
  static constexpr std::array signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
  [[maybe_unused]] std::array<struct sigaction, signals.size()> earlier_{};
};

}  // namespace xo::cli

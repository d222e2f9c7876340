#include "cli/interruptions.hpp"

#include <atomic>

namespace xo::cli {
namespace {

// Any thread may take the signal.
std::atomic<int> waiting_signal;

}  // namespace

// Emscripten has no signals.
DeferredInterruptions::DeferredInterruptions() {
#ifndef __EMSCRIPTEN__
  struct sigaction defer{};
  defer.sa_handler = [](int signal) { waiting_signal = signal; };
  defer.sa_flags = SA_RESTART;
  for (size_t index = 0; index < signals.size(); ++index) {
    sigaction(signals[index], nullptr, &earlier_[index]);
    if (earlier_[index].sa_handler != SIG_IGN) sigaction(signals[index], &defer, nullptr);
  }
#endif
}

DeferredInterruptions::~DeferredInterruptions() {
#ifndef __EMSCRIPTEN__
  for (size_t index = 0; index < signals.size(); ++index) sigaction(signals[index], &earlier_[index], nullptr);
  if (const int signal = waiting_signal.exchange(0)) raise(signal);
#endif
}

int DeferredInterruptions::waiting() {
  return waiting_signal;
}

}  // namespace xo::cli

#include "cli/progress.hpp"

#include <unistd.h>

#include <chrono>
#include <tuple>

#include "base/text.hpp"
#include "cli/disk.hpp"

namespace xo::cli {

Progress::Progress() {
  const auto start = [](void* self) -> void* {
    static_cast<Progress*>(self)->keep_showing();
    return nullptr;
  };
  // Where there are no threads, the build goes on without the line.
  if (pthread_t thread{}; pthread_create(&thread, nullptr, start, this) == 0) thread_ = thread;
}

Progress::~Progress() {
  {
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
  }
  ended_.notify_one();
  if (thread_) pthread_join(*thread_, nullptr);
}

void Progress::end_phase(std::string_view phase) {
  const std::scoped_lock lock(mutex_);
  last_phase_ = phase;
}

void Progress::keep_showing() {
  constexpr std::string_view erase_line = "\r\x1b[K";
  std::unique_lock lock(mutex_);
  int seconds = 0;
  while (!ended_.wait_for(lock, std::chrono::seconds(1), [this] { return has_ended_; })) {
    const std::string done = last_phase_.empty() ? "" : concat(", done: ", last_phase_);
    std::ignore = write_all(STDERR_FILENO, concat(erase_line, "compiling (", ++seconds, " s", done, ')'));
  }
  if (seconds > 0) std::ignore = write_all(STDERR_FILENO, erase_line);
}

}  // namespace xo::cli

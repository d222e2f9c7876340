// A line on a terminal that shows how a long build is getting on.
#pragma once

#include <pthread.h>

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace xo::cli {

// Shows nothing for the first second, and erases its line when it is destroyed.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void end_phase(std::string_view phase);

 private:
  void keep_showing();

  std::mutex mutex_;
  std::condition_variable ended_;
  bool has_ended_ = false;
  std::string last_phase_;
  std::optional<pthread_t> thread_;
};

}  // namespace xo::cli

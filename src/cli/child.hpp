// A process that shares this one's streams. web/ has the npm package's version.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace xo::cli {

class Child {
 public:
  // It has the environment, with one more `NAME=value`. If it cannot be started, it has ended with 127.
  Child(std::vector<std::string> command, std::string variable);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Asks it to end, and then makes it.
  ~Child();

  // Takes that long, even if it has ended. Gives its exit status, or the negated signal that ended it.
  std::optional<int> status_after(std::chrono::milliseconds pause);

 private:
  [[maybe_unused]] int id_ = 0;
  std::optional<int> status_;
};

}  // namespace xo::cli

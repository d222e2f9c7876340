#include "cli/child.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "cli/process.hpp"

namespace xo::cli {

Child::Child(std::vector<std::string> command, std::string variable) {
  std::vector<std::string> variables = environment();
  variables.push_back(std::move(variable));
  if (posix_spawn(&id_, command.front().c_str(), nullptr, nullptr, words_of(command).data(),
                  words_of(variables).data()) != 0)
    status_ = 127;
}

Child::~Child() {
  constexpr int patient_looks = 200;
  if (!status_) kill(id_, SIGTERM);
  for (int look = 0; !status_; ++look) {
    if (look == patient_looks) kill(id_, SIGKILL);
    status_after(std::chrono::milliseconds(5));
  }
}

std::optional<int> Child::status_after(std::chrono::milliseconds pause) {
  std::this_thread::sleep_for(pause);
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) != 0)
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return status_;
}

}  // namespace xo::cli

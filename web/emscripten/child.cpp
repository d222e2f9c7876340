// The child of `--watch`, which src/command-worker.ts starts and stops.
#include "cli/child.hpp"

#include "cli/process.hpp"
#include "host.hpp"

namespace xo::cli {

Child::Child(std::vector<std::string> command, std::string variable) {
  std::vector variables{std::move(variable)};
  if (xo_host_start_watched(words_of(command).data(), words_of(variables).data()) != 0) status_ = 127;
}

Child::~Child() {
  xo_host_stop_watched();
}

std::optional<int> Child::status_after(std::chrono::milliseconds pause) {
  if (int status = 0; xo_host_watch(static_cast<int>(pause.count()), &status) != 0 && !status_) status_ = status;
  return status_;
}

}  // namespace xo::cli

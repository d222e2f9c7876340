// Starts other programs. There is no `fork`, so `run_in_copy` does the copy's work in this process, as far as its
// `exec`.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <utility>
#include <vector>

#include "cli/process.hpp"
#include "host.hpp"

namespace {

struct CopyStarted {};

// The environment from before the copy's work, while that is under way.
std::optional<std::vector<std::string>> original_environment;

// Returns only if the program could not be started.
int start_as_copy(char* const* words) {
  std::vector<std::string> added = xo::cli::environment();
  std::erase_if(added, [](std::string_view each) { return std::ranges::contains(*original_environment, each); });
  const int error = xo_host_start(words, xo::cli::words_of(added).data());
  if (error == 0) throw CopyStarted();
  return error;
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int execvp(const char* /*program*/, char* const* words) {
  errno = original_environment ? start_as_copy(words) : xo_host_execute(words);
  return -1;
}

namespace xo::cli {

std::expected<int, std::error_code> run_in_copy(const std::function<void()>& work,
                                                const std::function<void(std::string_view)>& read) {
  // What one copy has set is still there for the next, so only the first sees the original.
  static const std::vector<std::string> original = environment();
  const std::filesystem::path directory = std::filesystem::current_path();
  int status = std::to_underlying(ExitStatus::Errors);
  original_environment = original;
  try {
    work();
  } catch (const CopyStarted&) {
    std::array<char, 4096> block;
    while (const size_t count = xo_host_read(block.data(), block.size())) read({block.data(), count});
    status = xo_host_status();
  }
  original_environment.reset();
  std::filesystem::current_path(directory);
  return status;
}

}  // namespace xo::cli

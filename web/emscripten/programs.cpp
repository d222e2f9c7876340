// Starts other programs. There is no `fork`, so `run_in_copy` does the copy's work in this process, as far as its
// `exec`, or for the virtual machine to its end.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <utility>
#include <vector>

#include "cli/process.hpp"
#include "copies.hpp"
#include "host.hpp"

namespace {

struct CopyStarted {};

struct Copy {
  // From before its work.
  const std::vector<std::string>* original_environment;
  const std::function<void(std::string_view)>* read;
};

// While its work is under way.
std::optional<Copy> current_copy;

// Returns only if the program could not be started.
int start_as_copy(char* const* words) {
  std::vector<std::string> added = xo::web::variables_of_copy();
  const int error = xo_host_start(words, xo::cli::words_of(added).data());
  if (error == 0) throw CopyStarted();
  return error;
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int execvp(const char* /*program*/, char* const* words) {
  errno = current_copy ? start_as_copy(words) : xo_host_execute(words);
  return -1;
}

namespace xo::web {

const std::function<void(std::string_view)>* reader_of_copy() {
  return current_copy ? current_copy->read : nullptr;
}

std::vector<std::string> variables_of_copy() {
  if (!current_copy) return {};
  std::vector<std::string> added = cli::environment();
  std::erase_if(added,
                [](std::string_view each) { return std::ranges::contains(*current_copy->original_environment, each); });
  return added;
}

}  // namespace xo::web

namespace xo::cli {

std::expected<int, std::error_code> run_in_copy(const std::function<void()>& work,
                                                const std::function<void(std::string_view)>& read) {
  // What one copy has set is still there for the next, so only the first sees the original.
  static const std::vector<std::string> original = environment();
  const std::filesystem::path directory = std::filesystem::current_path();
  int status = std::to_underlying(ExitStatus::Errors);
  current_copy = {&original, &read};
  try {
    work();
  } catch (const CopyStarted&) {
    std::array<char, 4096> block;
    while (const size_t count = xo_host_read(block.data(), block.size())) read({block.data(), count});
    status = xo_host_status();
  } catch (const web::CopyEnded& ended) {
    status = ended.status;
  }
  current_copy.reset();
  std::filesystem::current_path(directory);
  return status;
}

}  // namespace xo::cli

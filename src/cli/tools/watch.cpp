// `--watch`. Each round is a process of its own, which logs what it reads, so nothing here knows what a build needs.
// Polling works alike on every file system, and through the renames by which editors save.
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <tuple>

#include "base/text.hpp"
#include "cli/child.hpp"
#include "cli/input_log.hpp"
#include "cli/interruptions.hpp"
#include "cli/tools/tools.hpp"

namespace xo::cli {
namespace {

constexpr std::chrono::milliseconds pause_between_looks(100);

// The files that one round has read.
class WatchedInputs {
 public:
  explicit WatchedInputs(const std::string& log) : log_(log) {}

  bool is_empty() const { return digests_.empty(); }

  // The path of one that no longer holds what the round read.
  std::optional<std::string> find_change() {
    if (has_new_stamp({log_})) digests_ = parse_input_log(disk_.read(log_).value_or(""));
    for (const auto& [input, digest] : digests_) {
      if (has_new_stamp(input) && digest_of(disk_, input) != digest) return input.path;
    }
    return std::nullopt;
  }

 private:
  using Stamp = std::tuple<int64_t, int64_t, int64_t, uint64_t>;

  // So that a file is read only when it may have changed.
  bool has_new_stamp(const Input& input) {
    struct stat file{};
    stat(input.path.empty() ? "." : input.path.c_str(), &file);
    const Stamp stamp(file.st_ctim.tv_sec, file.st_ctim.tv_nsec, file.st_size, file.st_ino);
    const auto [known, is_new] = stamps_.try_emplace(input, stamp);
    return std::exchange(known->second, stamp) != stamp || is_new;
  }

  const std::string& log_;
  Disk disk_;
  std::map<Input, size_t> digests_;
  std::map<Input, Stamp> stamps_;
};

void announce(const Arguments& arguments, const std::string& text) {
  if (arguments.message_format == MessageFormat::Human)
    std::ignore = write_all(STDERR_FILENO, concat("[watch] ", text, '\n'));
}

std::string ending_of(int status) {
  if (status == 0) return "Finished";
  return status > 0 ? concat("Failed with status ", status) : concat("Ended by signal ", -status);
}

// Says whether there is to be another.
bool run_round(Session& session, const std::vector<std::string>& command, const std::string& log) {
  std::ignore = write_file(log, "");
  WatchedInputs inputs(log);
  Child child(command, concat(input_log_variable, '=', log));
  for (bool has_ended = false; DeferredInterruptions::waiting() == 0;) {
    const std::optional<int> status = child.status_after(pause_between_looks);
    if (const std::optional<std::string> path = inputs.find_change()) {
      announce(session.arguments(), concat('`', *path, "` has changed"));
      return true;
    }
    if (!status || std::exchange(has_ended, true) || DeferredInterruptions::waiting() != 0) continue;
    if (inputs.is_empty() || (std::cmp_equal(*status, std::to_underlying(ExitStatus::Usage)) &&
                              session.arguments().command != Command::Run)) {
      session.fail(ExitStatus::Usage);
      break;
    }
    announce(session.arguments(), ending_of(*status) + ". Waiting for changes.");
  }
  return false;
}

}  // namespace

void watch(Session& session, std::span<const std::string> words) {
  std::vector command{own_executable().string()};
  const auto separator = std::ranges::find(words, "--");
  std::remove_copy(words.begin(), separator, std::back_inserter(command), "--watch");
  command.insert(command.end(), separator, words.end());

  const DeferredInterruptions until_tidy;
  std::error_code error;
  std::string directory = std::filesystem::temp_directory_path(error) / "xo-XXXXXX";
  if (error || mkdtemp(directory.data()) == nullptr) {
    session.report(Code::UnwritableOutput, "cannot make a temporary directory");
    return;
  }
  while (run_round(session, command, directory + "/inputs")) {
  }
  std::filesystem::remove_all(directory, error);
}

}  // namespace xo::cli

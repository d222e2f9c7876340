// This process: its environment, its stack and its end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace xo::cli {

enum class ExitStatus : uint8_t { Success = 0, Errors = 1, Usage = 2, Bug = 70 };

// Empty if it is not set.
std::string environment_variable(const char* name);

// Each `NAME=value`.
std::vector<std::string> environment();

// The list as C takes it: pointers into `command`, and then a null one.
std::vector<char*> words_of(std::vector<std::string>& command);

std::filesystem::path own_executable();

// Where xo may keep what it can make again. Empty if there is nowhere.
std::filesystem::path user_cache();

// Tells this build of the compiler from any other.
std::string compiler_build();

// Keeps files and pipes out of the places of standard streams that are closed.
void hold_closed_streams();

// Runs `work` with room for the deepest nesting that the compiler accepts. If it crashes, the process prints
// `crash_report` and exits as for any other bug.
void run_on_large_stack(std::function<void()> work, const std::string& crash_report);

// Lets the main stack of the next program grow as far as the system allows, and gives that size in bytes.
size_t lift_stack_limit();

// Becomes another program, found through PATH, so that its streams, signals and exit status are ours.
// Returns only if it could not.
std::error_code replace_process(std::vector<std::string> command);

// The same for a program that is only in memory.
std::error_code become_executable(std::string_view executable, std::vector<std::string> command);

// Runs `work` in a copy of this process, whose standard output and standard error both go to `read`. Gives its exit
// status, or the negated signal that ended it. The status is 1 if `work` returns.
std::expected<int, std::error_code> run_in_copy(const std::function<void()>& work,
                                                const std::function<void(std::string_view)>& read);

struct Finished {
  bool succeeded = false;
  // Standard output and standard error together.
  std::string output;
};

// Runs a program, found through PATH, with each `NAME=value` set in its environment, and waits for it. Gives nothing
// if it could not be started. A deferred signal ends it.
std::optional<Finished> run_to_end(std::vector<std::string> command, std::vector<std::string> variables);

}  // namespace xo::cli

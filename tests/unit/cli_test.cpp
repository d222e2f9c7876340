#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <csignal>
#include <cstdlib>

#include "base/bug.hpp"
#include "cli/session.hpp"

namespace xo::cli {
namespace {

const Tool tool{.name = "tool", .last_stage = "text", .output_extension = ".out"};
const std::vector<std::string> words{"check", "main.gleam"};

struct Ending {
  int status;
  std::string errors;
};

// Runs a session in a child process, as it may crash.
Ending end_of(const std::function<void(Session&)>& carry_out) {
  const int errors = anonymous_file("").value();
  const pid_t child = fork();
  if (child == 0) {
    dup2(errors, STDERR_FILENO);
    _exit(Session::main(tool, words, carry_out));
  }
  int status = 0;
  waitpid(child, &status, 0);
  std::string text(4096, '\0');
  text.resize(pread(errors, text.data(), text.size(), 0));
  close(errors);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, text};
}

// The default for colour, while standard error is a terminal.
bool terminal_gets_color() {
  const int controller = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE((controller >= 0 && grantpt(controller) == 0 && unlockpt(controller) == 0));
  const int terminal = open(ptsname(controller), O_RDWR | O_NOCTTY);
  const int saved = dup(STDERR_FILENO);
  dup2(terminal, STDERR_FILENO);
  Arguments arguments;
  Diagnostics diagnostics;
  parse_arguments(tool, words, arguments, diagnostics);
  dup2(saved, STDERR_FILENO);
  for (const int descriptor : {saved, terminal, controller}) close(descriptor);
  return arguments.color;
}

TEST_CASE("a broken invariant ends a command with status 70", "[cli]") {
  const Ending ending = end_of([](Session&) { bug("a planted fault"); });
  CHECK(ending.status == 70);
  CHECK(ending.errors.starts_with("error[internal-error]: a planted fault\n"));
  CHECK(ending.errors.contains("please report it"));
}

TEST_CASE("a crash ends a command with status 70", "[cli]") {
  const Ending ending = end_of([](Session&) { std::raise(SIGSEGV); });
  CHECK(ending.status == 70);
  CHECK(ending.errors.starts_with("error[internal-error]: the compiler crashed\n"));
}

TEST_CASE("a terminal gets colour unless NO_COLOR is set", "[cli]") {
  setenv("TERM", "xterm", 1);
  setenv("NO_COLOR", "1", 1);
  CHECK_FALSE(terminal_gets_color());
  unsetenv("NO_COLOR");
  CHECK(terminal_gets_color());
}

}  // namespace
}  // namespace xo::cli

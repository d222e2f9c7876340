// Connects the REPL to a terminal or to a pipe. From a pipe there are no prompts, and Ctrl-C ends the process.
#include "llvm-backend/command/prompt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>
#include <optional>

#include "base/text.hpp"
#include "llvm-backend/command/line_editor.hpp"
#include "llvm-backend/command/system_host.hpp"

namespace xo::native {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> was_interrupted;

class InterruptibleHost final : public SystemHost {
 public:
  using SystemHost::SystemHost;
  bool is_interrupted() override { return was_interrupted; }
};

class Prompt {
 public:
  explicit Prompt(cli::Session& session)
      : session_(session),
        host_({"repl"}),
        repl_(session.context(), session.files(), session.arguments().options, host_) {}

  // Gives the exit status.
  int run() {
    if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0) start_editor();
    const std::string& path = session_.arguments().options.entry_path;
    repl::Answer answer = path.empty() ? repl_.enter("") : repl_.load(path);
    for (show(answer); !answer.exit_status; show(answer)) {
      const std::optional<std::string> entry = read_entry();
      if (!entry) return 0;
      was_interrupted = false;
      answer = repl_.enter(*entry);
    }
    return *answer.exit_status;
  }

 private:
  void start_editor() {
    // Without SA_RESTART, so that it also ends the editor's wait for a key.
    struct sigaction action{};
    action.sa_handler = [](int) {};
    sigaction(SIGALRM, &action, nullptr);
    action.sa_handler = [](int) {
      was_interrupted = true;
      // If the editor was only about to wait, the alarm ends that wait.
      alarm(1);
    };
    sigaction(SIGINT, &action, nullptr);
    editor_.emplace([this](std::string_view before) { return repl_.complete(before); });
    SystemHost::write(STDOUT_FILENO, "Type Gleam to run it, `:help` for help, or Ctrl-D to leave.\n");
  }

  void show(const repl::Answer& answer) {
    SystemHost::write(STDERR_FILENO,
                      cli::show_diagnostics(session_.context(), answer.diagnostics, session_.arguments()));
    SystemHost::write(STDERR_FILENO, answer.failure);
    SystemHost::write(STDOUT_FILENO, answer.text);
  }

  std::expected<std::string, LineEditor::Break> read_line(bool is_first) {
    if (editor_) return editor_->read(is_first ? "xo> " : "... ");
    if (std::string line; std::getline(std::cin, line)) return line + '\n';
    return std::unexpected(LineEditor::Break::EndOfInput);
  }

  // Nothing at the end of the input. An entry that it cuts short is given as it is.
  std::optional<std::string> read_entry() {
    repl::EntryText entry;
    do {
      alarm(0);
      const auto line = read_line(entry.text().empty());
      if (line) {
        entry.add(*line);
        continue;
      }
      if (editor_) SystemHost::write(STDOUT_FILENO, "\n");
      if (line.error() == LineEditor::Break::Interrupted) return "";
      if (entry.text().empty()) return std::nullopt;
      break;
    } while (!entry.is_complete());
    const size_t end = entry.text().find_last_not_of(" \n");
    if (editor_ && end != std::string::npos) editor_->remember(entry.text().substr(0, end + 1));
    return entry.text();
  }

  cli::Session& session_;
  InterruptibleHost host_;
  repl::Repl repl_;
  std::optional<LineEditor> editor_;
};

}  // namespace

void run_prompt(cli::Session& session) {
  SystemHost::exit(Prompt(session).run());
}

}  // namespace xo::native

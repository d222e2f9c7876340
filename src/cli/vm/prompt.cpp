// Connects the REPL to a terminal or to a pipe. From a pipe there are no prompts, and Ctrl-C ends the process.
#include "cli/vm/prompt.hpp"

#include <unistd.h>

#include <optional>

#include "base/text.hpp"
#include "cli/vm/line_editor.hpp"
#include "cli/vm/system_host.hpp"

namespace xo::cli::vm {
namespace {

// Empty if there is nowhere for it.
std::string history_file() {
  if (const std::string chosen = environment_variable("XDG_STATE_HOME"); !chosen.empty()) return chosen + "/xo/history";
  const std::string home = environment_variable("HOME");
  return home.empty() ? home : home + "/.local/state/xo/history";
}

class Prompt {
 public:
  explicit Prompt(Session& session)
      : session_(session),
        host_(open_system({"repl"})),
        repl_(session.context(), session.files(), session.arguments().options, *host_) {}

  // Gives the exit status, unless it reported that it could not start.
  std::optional<int> run() {
    if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && !start_editor()) return std::nullopt;
    const std::string& path = session_.arguments().options.entry_path;
    repl::Answer answer = path.empty() ? repl_.enter("") : repl_.load(path);
    for (show(answer); !answer.exit_status; show(answer)) {
      const std::optional<std::string> entry = read_entry();
      if (!entry) return 0;
      answer = repl_.enter(*entry);
    }
    return answer.exit_status;
  }

 private:
  bool start_editor() {
    auto editor = LineEditor::open(history_file(), [this](std::string_view before) { return repl_.complete(before); });
    if (!editor) {
      session_.report(Code::CannotRun, concat("cannot load the line editor: ", editor.error()));
      return false;
    }
    editor_ = std::move(*editor);
    write_now(STDOUT_FILENO, "Type Gleam to run it, `:help` for help, or Ctrl-D to leave.\n");
    return true;
  }

  void show(const repl::Answer& answer) {
    write_now(STDERR_FILENO, show_diagnostics(session_.context(), answer.diagnostics, session_.arguments()));
    write_now(STDERR_FILENO, answer.failure);
    write_now(STDOUT_FILENO, answer.text);
  }

  std::expected<std::string, LineEditor::Break> read_line(bool is_first) {
    if (editor_) return editor_->read(is_first ? "xo> " : "... ");
    size_t end = piped_.find('\n');
    for (size_t searched = piped_.size(); end == std::string::npos && read_some(STDIN_FILENO, piped_);
         searched = piped_.size())
      end = piped_.find('\n', searched);
    if (piped_.empty()) return std::unexpected(LineEditor::Break::EndOfInput);
    std::string line = piped_.substr(0, end) + '\n';
    piped_.erase(0, line.size());
    return line;
  }

  bool has_pipe_waiting() { return editor_ ? editor_->has_pipe_waiting() : repl::starts_with_pipe(piped_); }

  // Nothing at the end of the input. An entry that it cuts short is given as it is.
  std::optional<std::string> read_entry() {
    repl::EntryText entry;
    do {
      const auto line = read_line(entry.text().empty());
      if (line) {
        entry.add(*line);
        continue;
      }
      if (editor_) write_now(STDOUT_FILENO, "\n");
      if (line.error() == LineEditor::Break::Interrupted) return "";
      if (entry.text().empty()) return std::nullopt;
      break;
    } while (!entry.is_complete() || has_pipe_waiting());
    const size_t end = entry.text().find_last_not_of(" \n");
    if (editor_ && end != std::string::npos) editor_->remember(entry.text().substr(0, end + 1));
    return entry.text();
  }

  Session& session_;
  std::unique_ptr<bytecode::Host> host_;
  repl::Repl repl_;
  std::unique_ptr<LineEditor> editor_;
  // Without an editor, what has been read and not yet taken.
  std::string piped_;
};

}  // namespace

void run_prompt(Session& session) {
  if (const std::optional<int> status = Prompt(session).run()) end_program(*status);
}

}  // namespace xo::cli::vm

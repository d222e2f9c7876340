#include "llvm-backend/command/line_editor.hpp"

#include <histedit.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "cli/disk.hpp"
#include "cli/process.hpp"

namespace xo::native {
namespace {

namespace fs = std::filesystem;

constexpr int history_size = 1000;

// Empty if there is nowhere for it.
fs::path history_file() {
  if (const fs::path chosen = cli::environment_variable("XDG_STATE_HOME"); !chosen.empty())
    return chosen / "xo/history";
  const fs::path home = cli::environment_variable("HOME");
  return home.empty() ? home : home / ".local/state/xo/history";
}

}  // namespace

LineEditor::LineEditor(Completer complete) : complete_(std::move(complete)), history_path_(history_file()) {
  // Source is UTF-8, whatever the user's locale is.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  history_ = history_init();
  HistEvent event;
  ::history(history_, &event, H_SETSIZE, history_size);
  ::history(history_, &event, H_SETUNIQUE, 1);
  ::history(history_, &event, H_LOAD, history_path_.c_str());

  // A library that was installed beside xo looks for terminals only where it was built.
  setenv("TERMINFO_DIRS", "/etc/terminfo:/lib/terminfo:/usr/share/terminfo:", 0);
  editor_ = el_init("xo", stdin, stdout, stderr);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_HIST, ::history, history_);
  el_set(editor_, EL_PROMPT, +[](EditLine* editor) { return owner_of(editor).prompt_.data(); });
  el_set(
      editor_, EL_ADDFN, "complete", "Complete a name",
      +[](EditLine* editor, int) { return owner_of(editor).complete(); });
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_source(editor_, nullptr);
}

LineEditor::~LineEditor() {
  el_end(editor_);
  history_end(history_);
}

LineEditor& LineEditor::owner_of(editline* editor) {
  void* owner = nullptr;
  el_get(editor, EL_CLIENTDATA, &owner);
  return *static_cast<LineEditor*>(owner);
}

std::expected<std::string, LineEditor::Break> LineEditor::read(std::string prompt) {
  prompt_ = std::move(prompt);
  // libedit would do this only after showing the prompt, and a Ctrl-D typed in between would be lost.
  el_set(editor_, EL_PREP_TERM, 1);
  int count = 0;
  if (const char* line = el_gets(editor_, &count)) return line;
  return std::unexpected(count < 0 && errno == EINTR ? Break::Interrupted : Break::EndOfInput);
}

void LineEditor::remember(const std::string& entry) {
  HistEvent event;
  ::history(history_, &event, H_ENTER, entry.c_str());
  std::error_code ignored;
  fs::create_directories(fs::path(history_path_).parent_path(), ignored);
  ::history(history_, &event, H_SAVE, history_path_.c_str());
}

// Types what all the candidates agree on, and lists them if that is nothing. At the start of a line it indents.
unsigned char LineEditor::complete() {
  const LineInfo* line = el_line(editor_);
  const std::string_view before(line->buffer, line->cursor);
  if (before.find_first_not_of(' ') == std::string_view::npos) {
    el_insertstr(editor_, "  ");
    return CC_REFRESH;
  }
  const auto [typed, words] = complete_(before);
  if (words.empty()) return CC_REFRESH_BEEP;
  const std::string shared(words.front().begin(), std::ranges::mismatch(words.front(), words.back()).in1);
  if (shared.size() > typed) el_insertstr(editor_, shared.substr(typed).c_str());
  if (shared.size() > typed || words.size() == 1) return CC_REFRESH;
  std::ignore = cli::write_all(STDOUT_FILENO, concat('\n', join(words, "  ", std::identity()), '\n'));
  return CC_REDISPLAY;
}

}  // namespace xo::native

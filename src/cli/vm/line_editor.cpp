#include "cli/vm/line_editor.hpp"

#include <dlfcn.h>
#include <histedit.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "cli/disk.hpp"

namespace xo::cli::vm {
namespace {

constexpr int history_size = 1000;

// A signal handler can reach nothing but globals.
std::atomic<bool> has_interruption;

// Loaded on demand, because linking it and the terminal libraries that it needs adds a tenth to the start of `xo-wasm`.
struct Libedit {
  void* library;
#define XO_FIND(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name))  // NOLINT
  XO_FIND(el_init);
  XO_FIND(el_end);
  XO_FIND(el_set);
  XO_FIND(el_source);
  XO_FIND(el_gets);
  XO_FIND(el_line);
  XO_FIND(el_push);
  XO_FIND(el_insertstr);
  XO_FIND(history_init);
  XO_FIND(history_end);
  XO_FIND(history);
#undef XO_FIND
};

void catch_interruptions() {
  // Without SA_RESTART, so that it also ends the editor's wait for a key.
  struct sigaction action{};
  action.sa_handler = [](int) {};
  sigaction(SIGALRM, &action, nullptr);
  action.sa_handler = [](int) {
    has_interruption = true;
    // If the editor was only about to wait, the alarm ends that wait.
    alarm(1);
  };
  sigaction(SIGINT, &action, nullptr);
}

class LibeditEditor final : public LineEditor {
 public:
  LibeditEditor(void* library, std::string history_path, Completer complete)
      : calls_{library}, complete_(std::move(complete)), history_path_(std::move(history_path)) {
    only = this;
    // Source is UTF-8, whatever the user's locale is.
    std::setlocale(LC_CTYPE, "C.UTF-8");
    history_ = calls_.history_init();
    HistEvent event;
    calls_.history(history_, &event, H_SETSIZE, history_size);
    calls_.history(history_, &event, H_SETUNIQUE, 1);
    calls_.history(history_, &event, H_LOAD, history_path_.c_str());

    // A library that was installed beside xo looks for terminals only where it was built.
    setenv("TERMINFO_DIRS", "/etc/terminfo:/lib/terminfo:/usr/share/terminfo:", 0);
    editor_ = calls_.el_init("xo", stdin, stdout, stderr);
    calls_.el_set(editor_, EL_EDITOR, "emacs");
    calls_.el_set(editor_, EL_SIGNAL, 1);
    calls_.el_set(editor_, EL_HIST, calls_.history, history_);
    calls_.el_set(editor_, EL_PROMPT, +[](EditLine*) { return only->prompt_.data(); });
    calls_.el_set(editor_, EL_ADDFN, "complete", "Complete a name", +[](EditLine*, int) { return only->complete(); });
    calls_.el_set(editor_, EL_BIND, "^I", "complete", nullptr);
    calls_.el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    calls_.el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    calls_.el_source(editor_, nullptr);
  }

  LibeditEditor(const LibeditEditor&) = delete;
  LibeditEditor& operator=(const LibeditEditor&) = delete;

  ~LibeditEditor() override {
    calls_.el_end(editor_);
    calls_.history_end(history_);
  }

  std::expected<std::string, Break> read(std::string prompt) override {
    alarm(0);
    prompt_ = std::move(prompt);
    // libedit would do this only after showing the prompt, and a Ctrl-D typed in between would be lost.
    calls_.el_set(editor_, EL_PREP_TERM, 1);
    int count = 0;
    const char* line = calls_.el_gets(editor_, &count);
    has_interruption = false;
    if (line != nullptr) return line;
    return std::unexpected(count < 0 && errno == EINTR ? Break::Interrupted : Break::EndOfInput);
  }

  // A terminal cannot be peeked at, so what is read here is handed to the editor.
  bool has_pipe_waiting() override {
    calls_.el_set(editor_, EL_PREP_TERM, 1);
    std::string ahead;
    char byte = 0;
    for (pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
         byte != '\n' && byte != '\r' && poll(&input, 1, 0) > 0 && ::read(STDIN_FILENO, &byte, 1) == 1;)
      ahead += byte;
    calls_.el_set(editor_, EL_PREP_TERM, 0);
    if (!ahead.empty()) calls_.el_push(editor_, ahead.c_str());
    return repl::starts_with_pipe(ahead);
  }

  void remember(const std::string& entry) override {
    HistEvent event;
    calls_.history(history_, &event, H_ENTER, entry.c_str());
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(history_path_).parent_path(), ignored);
    calls_.history(history_, &event, H_SAVE, history_path_.c_str());
  }

 private:
  // Types what all the candidates agree on, and lists them if that is nothing. At the start of a line it indents.
  unsigned char complete() {
    const LineInfo* line = calls_.el_line(editor_);
    const std::string_view before(line->buffer, line->cursor);
    if (before.find_first_not_of(' ') == std::string_view::npos) {
      calls_.el_insertstr(editor_, "  ");
      return CC_REFRESH;
    }
    const auto [typed, words] = complete_(before);
    if (words.empty()) return CC_REFRESH_BEEP;
    const std::string shared(words.front().begin(), std::ranges::mismatch(words.front(), words.back()).in1);
    if (shared.size() > typed) calls_.el_insertstr(editor_, shared.substr(typed).c_str());
    if (shared.size() > typed || words.size() == 1) return CC_REFRESH;
    std::ignore = write_all(STDOUT_FILENO, concat('\n', join(words, "  ", std::identity()), '\n'));
    return CC_REDISPLAY;
  }

  // For the callbacks. A process has one terminal.
  static inline LibeditEditor* only = nullptr;

  Libedit calls_;
  Completer complete_;
  std::string prompt_;
  std::string history_path_;
  EditLine* editor_;
  History* history_;
};

}  // namespace

std::expected<std::unique_ptr<LineEditor>, std::string> LineEditor::open(std::string history_path, Completer complete) {
  void* library = dlopen(XO_EDITLINE, RTLD_NOW);
  if (library == nullptr) return std::unexpected(dlerror());
  catch_interruptions();
  return std::make_unique<LibeditEditor>(library, std::move(history_path), std::move(complete));
}

bool LineEditor::was_interrupted() {
  return has_interruption;
}

}  // namespace xo::cli::vm

// The REPL's terminal, for the package's command. The editor is Node's, in src/terminal.ts.
#include "cli/vm/line_editor.hpp"

#include <cstdlib>
#include <utility>

#include "base/text.hpp"
#include "cli/process.hpp"
#include "host.hpp"

namespace xo::cli::vm {
namespace {

class NodeEditor final : public LineEditor {
 public:
  explicit NodeEditor(Completer complete) : complete_(std::move(complete)) {}

  std::expected<std::string, Break> read(std::string prompt) override {
    xo_host_prompt(prompt.c_str());
    for (;;) {
      char* bytes = nullptr;
      const auto input = static_cast<XoInput>(xo_host_wait_for_input(&bytes));
      const std::unique_ptr<char, void (*)(void*)> text(bytes, std::free);
      has_pipe_waiting_ = input == XoInput::LineBeforePipe;
      if (input == XoInput::Line || has_pipe_waiting_) return concat(text.get(), '\n');
      if (input == XoInput::Interruption) return std::unexpected(Break::Interrupted);
      if (input == XoInput::End) return std::unexpected(Break::EndOfInput);
      auto [typed, words] = complete_(text.get());
      xo_host_offer_words(typed, words_of(words).data());
    }
  }

  // Node's editor keeps its own history, of lines.
  void remember(const std::string& /*entry*/) override {}

  bool has_pipe_waiting() override { return has_pipe_waiting_; }

 private:
  bool has_pipe_waiting_ = false;
  Completer complete_;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param)
std::expected<std::unique_ptr<LineEditor>, std::string> LineEditor::open(std::string history_path, Completer complete) {
  xo_host_open_terminal(history_path.c_str());
  return std::make_unique<NodeEditor>(std::move(complete));
}

bool LineEditor::was_interrupted() {
  return xo_host_was_interrupted() != 0;
}

}  // namespace xo::cli::vm

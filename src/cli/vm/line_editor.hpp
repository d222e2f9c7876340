// Reads lines from a terminal, with editing, history and completion. web/ has the npm package's version.
#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "repl/repl.hpp"

namespace xo::cli::vm {

class LineEditor {
 public:
  enum class Break : uint8_t { Interrupted, EndOfInput };
  // Given the line up to the cursor.
  using Completer = std::function<repl::Completions(std::string_view before)>;

  // Takes over Ctrl-C, or gives the reason why there can be no editor. The history's path may be empty.
  static std::expected<std::unique_ptr<LineEditor>, std::string> open(std::string history_path, Completer complete);
  // Whether Ctrl-C has been pressed since the last line was read.
  static bool was_interrupted();

  virtual ~LineEditor() = default;
  // With its line feed.
  virtual std::expected<std::string, Break> read(std::string prompt) = 0;
  // Whether the next line has arrived already, as in a paste, and starts with `|>`.
  virtual bool has_pipe_waiting() = 0;
  // Adds to the history, which outlasts the session.
  virtual void remember(const std::string& entry) = 0;
};

}  // namespace xo::cli::vm

// Reads lines from a terminal, with editing, history and completion. It is libedit.
#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <string>
#include <string_view>

#include "repl/repl.hpp"

struct editline;
struct history;

namespace xo::native {

class LineEditor {
 public:
  enum class Break : uint8_t { Interrupted, EndOfInput };
  // Given the line up to the cursor.
  using Completer = std::function<repl::Completions(std::string_view before)>;

  explicit LineEditor(Completer complete);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // With its line feed.
  std::expected<std::string, Break> read(std::string prompt);
  // Adds to the history, which outlasts the session.
  void remember(const std::string& entry);

 private:
  static LineEditor& owner_of(editline* editor);
  unsigned char complete();

  Completer complete_;
  std::string prompt_;
  std::string history_path_;
  editline* editor_;
  history* history_;
};

}  // namespace xo::native

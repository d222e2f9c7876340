// Evaluates entries one at a time, on the virtual machine. It does no I/O but through its file system and its host.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "base/file_system.hpp"
#include "driver/options.hpp"
#include "project/project.hpp"

namespace xo::bytecode {
class Host;
}

namespace xo::repl {

class GrowingProgram;

// Its parts are to be shown in this order, after what the entry itself has printed.
struct Answer {
  std::vector<Diagnostic> diagnostics;
  // A failure at run time, with its stack trace.
  std::string failure;
  // Values and their types.
  std::string text;
  // Set if the entry ends the session.
  std::optional<int> exit_status;
};

struct Completions {
  // How much of each word has been typed.
  size_t typed = 0;
  // Sorted.
  std::vector<std::string> words;
};

// Gathers lines until they make an entry: its brackets and strings are closed, and no operator waits for an operand.
class EntryText {
 public:
  // With its line feed.
  void add(std::string_view line);
  bool is_complete() const { return depth_ <= 0 && !is_waiting_ && scanned_ == text_.size(); }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  // The rest is a string that has not been closed.
  size_t scanned_ = 0;
  ptrdiff_t depth_ = 0;
  bool is_waiting_ = false;
};

// Such a line goes on with the entry before it.
bool starts_with_pipe(std::string_view line);

class Repl {
 public:
  // The options are for the virtual machine. Their entry is not used.
  Repl(Context& context, const FileSystem& files, driver::Options options, bytecode::Host& host);
  ~Repl();

  // Source, or a command such as `:type`. Unless it succeeds, it binds nothing.
  Answer enter(std::string_view text);
  // As if the file were typed.
  Answer load(const std::string& path);
  // For the end of a text.
  Completions complete(std::string_view before) const;

 private:
  Answer carry_out(std::string_view command, std::string_view operand);
  Answer evaluate(const std::string& path, std::string text);
  Answer show_type(std::string_view text);
  Answer show_documentation(std::string_view name);
  void note_imports(project::ModuleId entry);
  Answer reload();
  std::string next_path();
  Answer finish(Answer answer = {});

  Context& context_;
  const FileSystem& files_;
  std::unique_ptr<GrowingProgram> program_;
  size_t entry_count_ = 0;
  // What `:reload` does again: the imports of the user's modules, and the files of `:load`.
  std::vector<std::string> imports_;
  std::vector<std::string> loaded_;
};

}  // namespace xo::repl

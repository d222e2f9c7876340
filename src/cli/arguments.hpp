// The command line that the programs of all back ends share.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"
#include "driver/options.hpp"
#include "format/format.hpp"

namespace xo::cli {

enum class Command : uint8_t { Build, Run, Check, Test, Ir, Clean, Repl, Bindings, Format, New, Doc, Lsp };
enum class MessageFormat : uint8_t { Human, Json };

// Of the files that `build --vm` writes.
inline constexpr std::string_view bytecode_extension = ".xob";

// A switch that only one back end has.
struct Flag {
  std::string name;
  std::string help;
  bool* value;
};

// An option with a value that only one back end has.
struct Setting {
  std::string name;
  std::string value_name;
  std::string help;
  std::string* value;
};

struct Arguments;

// What tells one back end's program from another's.
struct Tool {
  std::string name;
  std::string description;
  std::string examples;
  // The `--stage` that names the back end's own text, which `ir` prints by default.
  std::string last_stage;
  // The extension of what `build` writes, with its dot.
  std::string output_extension;
  // That of the built files that `run` takes besides bytecode, if there are any.
  std::string runnable_extension;
  std::vector<Flag> flags;
  std::vector<Setting> settings;
  Target target = linear_wasm;
  // Whether it has the command `clean`.
  bool has_cache = false;
  // Applies its own flags to the shared arguments, before those get their defaults.
  std::function<void(Arguments&)> apply_flags = [](Arguments&) {};
  // Whether `run`, with its flags as they are, rebuilds without `--watch`.
  std::function<bool()> watches_itself = [] { return false; };
};

struct Arguments {
  Command command = Command::Build;
  driver::Options options;
  // The project's module that is the entry, if it is not the usual one.
  std::string module;
  // The WIT of `--wit` or of `bindings`, and the world of it that was asked for.
  std::string wit_path;
  std::string world_name;
  // Empty for standard output.
  std::string output_path;
  // That of the result, in an output that is a directory.
  std::string output_name;
  // The virtual machine takes the place of the back end.
  bool uses_vm = false;
  bool watches = false;
  // What `format` formats, or the directory of `new`.
  std::vector<std::string> paths;
  std::optional<format::Release> release;
  bool checks_format = false;
  bool reads_input = false;
  std::string template_name = "command";
  std::string project_name;
  bool documents_library = false;
  bool timings = false;
  MessageFormat message_format = MessageFormat::Human;
  bool color = false;
  std::vector<std::string> program_arguments;

  // The entry's file name, without its extension.
  std::string program_name() const;
  // Where a command with one result writes it.
  std::string output_file() const;
  // The program's name, and then its arguments.
  std::vector<std::string> command_line() const;
};

// Reads the words after the program's name, with XO_PATH and NO_COLOR. Gives false if nothing is left to do,
// because it printed the help or the version, or reported wrong usage.
bool parse_arguments(const Tool& tool, std::span<const std::string> words, Arguments& arguments,
                     Diagnostics& diagnostics);

}  // namespace xo::cli

#include "cli/arguments.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "cli/process.hpp"

namespace xo::cli {
namespace {

namespace fs = std::filesystem;
using driver::Stage;

template <typename Value>
using Choices = std::vector<std::pair<std::string, Value>>;

// An option that takes one of a few words.
template <typename Value>
CLI::Option* add_choice(CLI::App& app, const std::string& name, Value& target, Choices<Value> choices,
                        const std::string& help) {
  const std::string words = join(choices, "|", [](const auto& choice) { return choice.first; });
  auto choose = [&target, name, words, choices = std::move(choices)](const std::string& word) {
    const auto found = std::ranges::find(choices, word, &Choices<Value>::value_type::first);
    if (found == choices.end()) {
      throw CLI::ValidationError(concat("`", name, "` takes one of ", words, ", not `", word, "`"));
    }
    target = found->second;
  };
  // Acting at once lets `--message-format` and `--color` apply to a fault later in the line.
  return app.add_option_function<std::string>(name, choose, help)->type_name(words)->trigger_on_parse();
}

bool terminal_takes_color() {
  return isatty(STDERR_FILENO) != 0 && environment_variable("NO_COLOR").empty() &&
         environment_variable("TERM") != "dumb";
}

void add_compiler_options(CLI::App& app, const Tool& tool, Arguments& arguments) {
  using enum OptLevel;
  driver::Options& options = arguments.options;
  add_choice(app, "-O,--opt-level", options.level, {{"0", O0}, {"1", O1}, {"2", O2}, {"3", O3}, {"z", Oz}},
             "Optimise for speed (1 to 3) or size (z); the default is 0");
  app.add_flag("-g", options.debug, "Keep names and source lines, for debuggers and stack traces");
  app.add_option("-I", options.search_path, "Look for imports in DIR too, before XO_PATH")
      ->option_text("DIR")
      ->allow_extra_args(false)
      ->take_all();
  app.add_flag("--lib", options.library, "Build a library, even if FILE has a `main`");
  for (const Flag& flag : tool.flags) app.add_flag(flag.name, *flag.value, flag.help);
  for (const Setting& setting : tool.settings)
    app.add_option(setting.name, *setting.value, setting.help)->option_text(setting.value_name);
  add_choice(app, "--overflow", options.overflow, {{"trap", driver::Overflow::Trap}, {"wrap", driver::Overflow::Wrap}},
             "What Int overflow does; the default is trap");
  app.add_flag("--check-leaks", options.check_leaks, "Make the program fail if it ends with live heap cells");
  app.add_flag("--verify", options.verify, "Verify the compiler's own work after each pass");
}

void add_message_options(CLI::App& app, Arguments& arguments) {
  app.add_flag("--timings", arguments.timings, "Show the time of each phase");
  add_choice(app, "--message-format", arguments.message_format,
             {{"human", MessageFormat::Human}, {"json", MessageFormat::Json}}, "The form of errors and warnings");
  add_choice(app, "--color", arguments.color, {{"auto", terminal_takes_color()}, {"always", true}, {"never", false}},
             "Whether messages have colour");
}

void add_stage_option(CLI::App& app, const Tool& tool, Arguments& arguments) {
  const Choices<std::optional<Stage>> stages = {
      {"tokens", Stage::Tokens},       {"ast", Stage::Ast},   {"typed", Stage::Typed},
      {"interface", Stage::Interface}, {"core", Stage::Core}, {"mono", Stage::Mono},
      {"closed", Stage::Closed},       {"mir", Stage::Mir},   {"counted", Stage::Counted},
      {tool.last_stage, std::nullopt},
  };
  add_choice(app, "--stage", arguments.options.print_stage, stages,
             concat("The stage to print; the default is ", tool.last_stage));
}

void add_commands(CLI::App& app, const Tool& tool, Arguments& arguments) {
  const auto add = [&](Command command, const std::string& name, const std::string& help) {
    CLI::App* parser = app.add_subcommand(name, help);
    parser->option_defaults()->take_last();
    parser->callback([&arguments, command] { arguments.command = command; });
    parser->add_option("FILE", arguments.options.entry_path, "The entry module")->type_name("");
    add_compiler_options(*parser, tool, arguments);
    add_message_options(*parser, arguments);
    return parser;
  };
  CLI::App* build = add(Command::Build, "build", "Compile FILE and the modules that it imports");
  const bool has_extension = !tool.output_extension.empty();
  build
      ->add_option("-o", arguments.output_path,
                   concat("Write to OUT, not to NAME", tool.output_extension, ", after FILE's name"))
      ->option_text("OUT");
  add(Command::Run, "run",
      has_extension ? concat("Compile and run FILE, or run a ", tool.output_extension, " file")
                    : "Compile and run FILE")
      ->footer("The words after -- are the program's arguments.");
  add(Command::Check, "check", "Report errors and warnings, and write nothing");
  CLI::App* ir = add(Command::Ir, "ir", "Print FILE at a stage of its compilation");
  ir->add_option("-o", arguments.output_path, "Write to OUT, not to standard output")->option_text("OUT");
  add_stage_option(*ir, tool, arguments);
  if (!tool.has_cache) return;
  CLI::App* clean = app.add_subcommand("clean", "Empty the cache that builds of FILE or DIR use");
  clean->callback([&arguments] { arguments.command = Command::Clean; });
  clean->add_option("FILE|DIR", arguments.options.entry_path, "The default is the current directory")->type_name("");
}

bool is_source(const fs::path& path) {
  return path.extension() == ".gleam" || path.extension() == ".xo";
}

void check_words(const CLI::App& app, const Arguments& arguments) {
  const bool has_command = !app.get_subcommands().empty();
  const std::vector<std::string> extras = app.remaining(true);
  if (!extras.empty()) {
    std::string_view fault = has_command ? "unexpected argument" : "unknown command";
    if (extras.front().starts_with('-')) fault = "unknown option";
    throw CLI::ValidationError(concat(fault, " `", extras.front(), "`"));
  }
  if (!has_command) throw CLI::ValidationError("a command is needed: build, run, check or ir");
  if (arguments.command != Command::Run && !arguments.program_arguments.empty()) {
    throw CLI::ValidationError("only `run` takes arguments after `--`");
  }
}

void check_entry(const Tool& tool, const Arguments& arguments) {
  const fs::path entry = arguments.options.entry_path;
  std::error_code ignored;
  if (entry.empty()) throw CLI::ValidationError("a source file is needed");
  if (fs::is_directory(entry, ignored)) {
    throw CLI::ValidationError(concat("`", entry.string(), "` is a directory, but a source file is needed"));
  }
  const bool is_built = !tool.output_extension.empty() && entry.extension() == tool.output_extension;
  if (!is_source(entry) && (arguments.command != Command::Run || !is_built)) {
    throw CLI::ValidationError(concat("`", entry.string(), "` is not a .gleam or .xo file"));
  }
}

void check_output(const Arguments& arguments) {
  const fs::path output = arguments.output_path;
  std::error_code ignored;
  if (is_source(output) || is_source(fs::canonical(output, ignored)) ||
      fs::equivalent(output, arguments.options.entry_path, ignored)) {
    throw CLI::ValidationError(concat("the output `", output.string(), "` would overwrite or pass for a source file"));
  }
}

void add_defaults(const Tool& tool, Arguments& arguments) {
  arguments.options.target = tool.target;
  tool.apply_flags(arguments);
  if (arguments.command == Command::Build && arguments.output_path.empty()) {
    arguments.output_path = fs::path(arguments.options.entry_path).stem().string() + tool.output_extension;
  }
  std::istringstream directories(environment_variable("XO_PATH"));
  for (std::string directory; std::getline(directories, directory, ':');) {
    if (!directory.empty()) arguments.options.search_path.push_back(directory);
  }
}

}  // namespace

bool parse_arguments(const Tool& tool, std::span<const std::string> words, Arguments& arguments,
                     Diagnostics& diagnostics) {
  CLI::App app(tool.description, tool.name);
  app.allow_extras()->require_subcommand(0, 1)->set_version_flag("--version", concat(tool.name, " ", XO_VERSION));
  app.get_formatter()->enable_footer_formatting(false);
  add_commands(app, tool, arguments);
  app.footer(tool.examples);
  arguments.color = terminal_takes_color();

  const auto separator = std::ranges::find(words, "--");
  if (separator != words.end()) arguments.program_arguments.assign(separator + 1, words.end());
  try {
    // CLI11 takes the words last first.
    app.parse(std::vector<std::string>(std::reverse_iterator(separator), words.rend()));
    check_words(app, arguments);
    if (arguments.command == Command::Clean) return true;
    check_entry(tool, arguments);
    add_defaults(tool, arguments);
    check_output(arguments);
    return true;
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    const auto commands = app.get_subcommands();
    const std::string command = commands.empty() ? "" : " " + commands.front()->get_name();
    diagnostics.report(Code::Usage, {}, error.what()).hint = concat("see `", tool.name, command, " --help`");
  }
  return false;
}

}  // namespace xo::cli

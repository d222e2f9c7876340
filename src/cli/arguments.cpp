#include "cli/arguments.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "cli/completions.hpp"
#include "cli/process.hpp"
#include "project/paths.hpp"

namespace xo::cli {
namespace {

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

// Those that decide what a program means.
void add_language_options(CLI::App& app, driver::Options& options) {
  app.add_option("-I", options.search_path, "Look for imports in DIR too, before XO_PATH")
      ->option_text("DIR")
      ->allow_extra_args(false)
      ->take_all();
  add_choice(app, "--overflow", options.overflow,
             {{"grow", Overflow::Grow}, {"trap", Overflow::Trap}, {"wrap", Overflow::Wrap}},
             "What an Int does beyond 64 bits; the default is grow");
}

void add_further_entries(CLI::App& app, driver::Options& options) {
  const auto add = [&options](const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      const std::string name = word.substr(0, word.find('='));
      if (name == word || !project::is_module_part(name) || !project::dialect_of(word))
        throw CLI::ValidationError(
            concat("`--also` takes a name and a source file, as in `cart=cart.gleam`, not `", word, '`'));
      if (std::ranges::contains(options.further_entries, name, &project::FurtherEntry::name))
        throw CLI::ValidationError(concat("`--also` has the name `", name, "` twice"));
      options.further_entries.emplace_back(name, word.substr(name.size() + 1));
    }
    options.library = true;
  };
  app.add_option_function<std::vector<std::string>>("--also", add, "Export what FILE does too, each as NAME$export")
      ->option_text("NAME=FILE")
      ->allow_extra_args(false)
      ->take_all();
}

void add_world_option(CLI::App& app, Arguments& arguments) {
  app.add_option("--world", arguments.world_name, "Use the WIT's world NAME, if it has several")->option_text("NAME");
}

void add_compiler_options(CLI::App& app, const Tool& tool, Arguments& arguments) {
  using enum OptLevel;
  driver::Options& options = arguments.options;
  add_choice(app, "-O,--opt-level", options.level, {{"0", O0}, {"1", O1}, {"2", O2}, {"3", O3}, {"z", Oz}},
             "Optimise for speed (1 to 3) or size (z); the default is 0");
  app.add_flag("-g", options.debug, "Keep names and source lines, for debuggers and stack traces");
  add_language_options(app, options);
  app.add_flag("--lib", options.library, "Build a library, even if FILE has a `main`");
  if (tool.target.system == ast::Target::Wasm) add_further_entries(app, options);
  app.add_flag("--vm", arguments.uses_vm, "Compile to bytecode, which xo's virtual machine runs at once");
  for (const Flag& flag : tool.flags) app.add_flag(flag.name, *flag.value, flag.help);
  for (const Setting& setting : tool.settings)
    app.add_option(setting.name, *setting.value, setting.help)->option_text(setting.value_name);
  if (tool.target.system == ast::Target::Wasm) {
    app.add_option("--wit", arguments.wit_path, "Build a component that implements the world in DIR, or in a .wit file")
        ->option_text("DIR");
    add_world_option(app, arguments);
  }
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
  Choices<std::optional<Stage>> stages = {
      {"tokens", Stage::Tokens},       {"ast", Stage::Ast},           {"typed", Stage::Typed},
      {"interface", Stage::Interface}, {"core", Stage::Core},         {"mono", Stage::Mono},
      {"closed", Stage::Closed},       {"mir", Stage::Mir},           {"counted", Stage::Counted},
      {"lowered", Stage::Lowered},     {"bytecode", Stage::Bytecode}, {tool.last_stage, std::nullopt},
  };
  if (tool.target.system == ast::Target::Wasm) stages.emplace_back("wit", Stage::Wit);
  add_choice(app, "--stage", arguments.options.print_stage, stages,
             concat("The stage to print; the default is ", tool.last_stage));
}

void add_bindings_command(CLI::App& app, Arguments& arguments) {
  CLI::App* bindings = app.add_subcommand("bindings", "Write a Gleam module with the types and imports of a WIT world");
  bindings->option_defaults()->take_last();
  bindings->callback([&arguments] { arguments.command = Command::Bindings; });
  bindings->add_option("FILE|DIR", arguments.wit_path, "A .wit file, or a directory of them with their deps/")
      ->type_name("")
      ->required();
  add_world_option(*bindings, arguments);
  bindings->add_option("-o", arguments.output_path, "Write to OUT, not to standard output")->option_text("OUT");
  add_message_options(*bindings, arguments);
}

void add_tool_commands(CLI::App& app, Arguments& arguments) {
  const auto add = [&](Command command, const std::string& name, const std::string& help) {
    return app.add_subcommand(name, help)->callback([&arguments, command] { arguments.command = command; });
  };
  CLI::App* make = add(Command::New, "new", "Start a project, with a test");
  make->add_option("DIR", arguments.paths, "Its directory, which is made if need be")
      ->type_name("")
      ->required()
      ->expected(1);
  add_choice(*make, "-t,--template", arguments.template_name,
             {{"command", "command"}, {"library", "library"}, {"game", "game"}, {"server", "server"}},
             "The kind of project; the default is command");
  make->add_option("--name", arguments.project_name, "Call it NAME, and not as its directory is called")
      ->option_text("NAME");

  CLI::App* format = add(Command::Format, "format", "Format .gleam and .xo files");
  format->add_option("FILE|DIR", arguments.paths, "The default is this project, or else this directory")->type_name("");
  format->add_flag("--check", arguments.checks_format, "Change nothing, and fail if a file is not formatted");
  format->add_flag("--stdin", arguments.reads_input,
                   "Format standard input, as Gleam unless FILE ends in .xo, and print it");

  CLI::App* doc = add(Command::Doc, "doc", "Write a searchable site of the documentation");
  doc->add_option("FILE|DIR", arguments.options.entry_path, "A module, or a Gleam project; the default is this project")
      ->type_name("");
  doc->add_option("-o", arguments.output_path, "Write into the directory OUT, not build/doc")->option_text("OUT");
  doc->add_flag("--standard", arguments.documents_library, "Document the standard library and the xo/ modules instead");

  CLI::App* lsp = add(Command::Lsp, "lsp", "Serve an editor, by the Language Server Protocol on the standard streams");
  // VS Code's client adds it.
  lsp->add_flag("--stdio")->group("");
  Choices<std::optional<format::Release>> releases;
  for (auto minor = std::to_underlying(format::Release::Oldest); minor <= std::to_underlying(format::Release::Newest);
       ++minor)
    releases.emplace_back(concat("1.", +minor), format::Release{minor});
  for (CLI::App* command : {format, lsp})
    add_choice(*command, "--gleam", arguments.release, releases,
               "Format as this Gleam does; the default is the one on PATH, or else 1.14");
  for (CLI::App* command : {doc, lsp}) add_language_options(*command, arguments.options);
  for (CLI::App* command : {make, format, doc}) add_message_options(*command, arguments);
}

void add_commands(CLI::App& app, const Tool& tool, Arguments& arguments) {
  const auto add = [&](Command command, const std::string& name, const std::string& help) {
    CLI::App* parser = app.add_subcommand(name, help);
    parser->option_defaults()->take_last();
    parser->callback([&arguments, command] { arguments.command = command; });
    parser
        ->add_option("FILE|DIR", arguments.options.entry_path,
                     "A module, or a Gleam project; the default is this project")
        ->type_name("");
    parser->add_option("-m,--module", arguments.module, "Use the project's module NAME as the entry")
        ->option_text("NAME");
    add_compiler_options(*parser, tool, arguments);
    add_message_options(*parser, arguments);
    if (command != Command::Ir)
      parser->add_flag("--watch", arguments.watches, "Do it again whenever a file that it read changes");
    return parser;
  };
  CLI::App* build = add(Command::Build, "build", "Compile a module and those that it imports");
  build
      ->add_option("-o", arguments.output_path,
                   concat("Write to OUT, not to NAME", tool.output_extension, ", after the entry module"))
      ->option_text("OUT");
  const std::string built = tool.runnable_extension.empty() ? "" : tool.runnable_extension + " or ";
  add(Command::Run, "run", concat("Compile and run a program, or run a ", built, bytecode_extension, " file"))
      ->footer("The words after -- are the program's arguments.");
  add(Command::Check, "check", "Report errors and warnings, and write nothing")
      ->add_flag("--polyfills", arguments.options.list_missing, "List the functions that still need a polyfill");
  add(Command::Test, "test", "Run the public functions whose names end in _test")
      ->add_option("--filter", arguments.options.test_filter,
                   "Run only the tests whose `module.function` contains TEXT")
      ->option_text("TEXT");
  CLI::App* ir = add(Command::Ir, "ir", "Print a module at a stage of its compilation");
  ir->add_option("-o", arguments.output_path, "Write to OUT, not to standard output")->option_text("OUT");
  add_stage_option(*ir, tool, arguments);
  CLI::App* repl = app.add_subcommand("repl", "Evaluate what is typed, one entry at a time");
  repl->option_defaults()->take_last();
  repl->callback([&arguments] { arguments.command = Command::Repl; });
  repl->add_option("FILE|DIR", arguments.options.entry_path,
                   "A module to load, or a project; the default is this project, if any")
      ->type_name("");
  add_language_options(*repl, arguments.options);
  add_message_options(*repl, arguments);
  if (tool.target.system == ast::Target::Wasm) add_bindings_command(app, arguments);
  add_tool_commands(app, arguments);
  if (!tool.has_cache) return;
  CLI::App* clean = app.add_subcommand("clean", "Empty the cache that builds of FILE or DIR use");
  clean->callback([&arguments] { arguments.command = Command::Clean; });
  clean->add_option("FILE|DIR", arguments.options.entry_path, "The default is the current directory")->type_name("");
}

void check_words(const CLI::App& app, const Arguments& arguments) {
  const bool has_command = !app.get_subcommands().empty();
  const std::vector<std::string> extras = app.remaining(true);
  if (!extras.empty()) {
    std::string_view fault = has_command ? "unexpected argument" : "unknown command";
    if (extras.front().starts_with('-')) fault = "unknown option";
    throw CLI::ValidationError(concat(fault, " `", extras.front(), "`"));
  }
  if (!has_command) throw CLI::ValidationError("a command is needed, such as new, run, test or build");
  if (!arguments.world_name.empty() && arguments.wit_path.empty())
    throw CLI::ValidationError("`--world` picks a world of `--wit`, which is missing");
  if (arguments.command != Command::Run && !arguments.program_arguments.empty()) {
    throw CLI::ValidationError("only `run` takes arguments after `--`");
  }
}

void add_defaults(const Tool& tool, Arguments& arguments) {
  arguments.options.target = tool.target;
  arguments.options.print_json = arguments.message_format == MessageFormat::Json;
  arguments.options.stands_alone = arguments.command != Command::Build && arguments.command != Command::Ir;
  if (arguments.command == Command::Test) arguments.options.goal = project::Goal::Tests;
  std::istringstream directories(environment_variable("XO_PATH"));
  for (std::string directory; std::getline(directories, directory, ':');) {
    if (!directory.empty()) arguments.options.search_path.push_back(directory);
  }
}

}  // namespace

std::string Arguments::program_name() const {
  return std::filesystem::path(options.entry_path).stem();
}

std::string Arguments::output_file() const {
  return output_path.ends_with('/') ? output_path + output_name : output_path;
}

std::vector<std::string> Arguments::command_line() const {
  std::vector words{program_name()};
  words.append_range(program_arguments);
  return words;
}

bool parse_arguments(const Tool& tool, std::span<const std::string> words, Arguments& arguments,
                     Diagnostics& diagnostics) {
  CLI::App app(tool.description, tool.name);
  app.allow_extras()->require_subcommand(0, 1)->set_version_flag("--version", concat(tool.name, " ", XO_VERSION));
  app.get_formatter()->enable_footer_formatting(false);
  add_commands(app, tool, arguments);
  Shell shell{};
  CLI::App* completions = app.add_subcommand("completions", "Print a script that completes these commands in a shell");
  add_choice(*completions, "SHELL", shell, {{"bash", Shell::Bash}, {"zsh", Shell::Zsh}, {"fish", Shell::Fish}}, "")
      ->required();
  app.footer(tool.examples);
  arguments.color = terminal_takes_color();

  const auto separator = std::ranges::find(words, "--");
  if (separator != words.end()) arguments.program_arguments.assign(separator + 1, words.end());
  try {
    // CLI11 takes the words last first.
    app.parse(std::vector<std::string>(std::reverse_iterator(separator), words.rend()));
    check_words(app, arguments);
    add_defaults(tool, arguments);
    if (!completions->parsed()) return true;
    std::cout << completion_script(app, shell) << std::flush;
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

#include "cli/subject.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "project/paths.hpp"
#include "project/workspace.hpp"
#include "wit/chosen_world.hpp"
#include "wit/read.hpp"

namespace xo::cli {
namespace {

namespace fs = std::filesystem;

fs::path whole_path(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

bool has_config(const fs::path& directory) {
  std::error_code ignored;
  return fs::is_regular_file(directory / "gleam.toml", ignored);
}

bool refuse(Context& context, std::string message, std::string hint) {
  context.diagnostics.report(Code::Usage, {}, std::move(message)).hint = std::move(hint);
  return false;
}

// A project knows its modules by their paths from its directory.
void settle_file(driver::Options& options) {
  options.project_directory = find_project(options.entry_path);
  if (!options.project_directory) return;
  const fs::path inside = whole_path(options.entry_path).lexically_relative(whole_path(*options.project_directory));
  const fs::path folder = *inside.begin();
  if (folder == "src" || folder == "dev" || folder == "test")
    options.entry_path = *options.project_directory + inside.string();
}

bool settle_directory(Context& context, const FileSystem& files, Arguments& arguments) {
  driver::Options& options = arguments.options;
  const std::string given = std::exchange(options.entry_path, "");
  options.project_directory = find_project(given);
  if (!options.project_directory || (!given.empty() && !has_config(given))) {
    return refuse(context,
                  given.empty() ? "a source file is needed, as no `gleam.toml` is in this directory or above it"
                                : concat('`', given, "` has no `gleam.toml`, so it is not a Gleam project"),
                  "name a .gleam or .xo file, or the directory of a project");
  }
  if (arguments.command == Command::Repl) return true;
  const bool takes_all = arguments.command == Command::Check || arguments.command == Command::Doc;
  if (arguments.module.empty() && takes_all) options.goal = project::Goal::Package;
  if (arguments.module.empty() && options.goal != project::Goal::Entry) return true;
  const auto workspace = project::Workspace::open(context, files, *options.project_directory);
  const auto entry = workspace ? workspace->entry_path(context.diagnostics, arguments.module) : std::nullopt;
  options.entry_path = entry.value_or("");
  return entry.has_value();
}

bool is_source(const fs::path& path) {
  return project::dialect_of(path.string()).has_value();
}

void settle_vm(Arguments& arguments) {
  std::optional<driver::Stage>& stage = arguments.options.print_stage;
  if (arguments.uses_vm && arguments.command == Command::Ir && !stage) stage = driver::Stage::Bytecode;
  if (arguments.uses_vm || stage == driver::Stage::Bytecode) arguments.options.target = virtual_machine;
}

// The web build keeps this apart.
[[gnu::noinline]] bool settle_world(Context& context, const FileSystem& files, Arguments& arguments) {
  std::optional<wit::Model> model = wit::read(context, files, arguments.wit_path);
  const wit::WorldId world = model ? wit::select_world(context, *model, arguments.world_name) : wit::WorldId();
  if (model && world) arguments.options.world = std::make_shared<wit::ChosenWorld>(*std::move(model), world);
  return static_cast<bool>(world);
}

bool settle_output(Context& context, const Tool& tool, Arguments& arguments) {
  std::error_code ignored;
  const std::string_view built = arguments.uses_vm ? bytecode_extension : tool.output_extension;
  const std::string& name = arguments.output_name =
      concat(arguments.program_name(), arguments.command == Command::Ir ? ".txt" : built);
  if (arguments.command == Command::Build && arguments.output_path.empty()) {
    // `xo build app` cannot write a file `app`.
    arguments.output_path = has_config(name) ? concat(name, '/', name) : name;
  }
  const fs::path output = arguments.output_file();
  if (!is_source(output) && !is_source(fs::canonical(output, ignored)) &&
      !fs::equivalent(output, arguments.options.entry_path, ignored))
    return true;
  return refuse(context, concat("the output `", output.string(), "` would overwrite or pass for a source file"),
                "choose another name with `-o`");
}

}  // namespace

std::optional<std::string> find_project(const std::string& path) {
  for (fs::path place = whole_path(path);; place = place.parent_path()) {
    if (has_config(place)) {
      const fs::path shown = fs::path(path).is_absolute() ? place : place.lexically_relative(whole_path(""));
      return shown == "." ? "" : project::as_prefix(shown.string());
    }
    if (!place.has_relative_path()) return std::nullopt;
  }
}

bool settle_subject(Context& context, const FileSystem& files, const Tool& tool, Arguments& arguments) {
  const fs::path subject = arguments.options.entry_path;
  const bool is_bytecode = subject.extension() == bytecode_extension;
  const bool is_built = is_bytecode || (subject.has_extension() && subject.extension() == tool.runnable_extension);
  if (arguments.command == Command::Repl && subject.empty()) {
    arguments.options.project_directory = find_project("");
  } else if (std::error_code ignored; subject.empty() || fs::is_directory(subject, ignored)) {
    if (!settle_directory(context, files, arguments)) return false;
  } else if (!arguments.module.empty()) {
    return refuse(context, "`--module` picks a module of a project, so it cannot go with a file", "give only one");
  } else if (is_source(subject)) {
    settle_file(arguments.options);
  } else if (arguments.command != Command::Run || !is_built) {
    return refuse(context, concat('`', subject.string(), "` is not a .gleam or .xo file, nor a directory"),
                  arguments.command == Command::Test ? "to pick tests by name, use `--filter`"
                                                     : "to pick a module of a project, use `--module`");
  }
  if (arguments.command == Command::Doc) return true;
  if (!arguments.wit_path.empty() && !settle_world(context, files, arguments)) return false;
  tool.apply_flags(arguments);
  arguments.uses_vm |= arguments.command == Command::Repl || (is_bytecode && arguments.options.entry_path == subject);
  settle_vm(arguments);
  return settle_output(context, tool, arguments);
}

}  // namespace xo::cli

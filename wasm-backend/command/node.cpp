#include "wasm-backend/command/node.hpp"

#include <string>
#include <vector>

#include "base/text.hpp"

namespace xo::wasm {
namespace {

constexpr size_t program_stack_megabytes = 1024;
// For Node's own frames, and for the arguments and the environment, which the same limit covers.
constexpr size_t spare_stack_megabytes = 16;

std::vector<std::string> node_command(const std::string& node, const cli::Arguments& arguments, int module,
                                      Engine engine) {
  // Loading node:wasi prints a warning.
  std::vector<std::string> command{node, "--no-warnings"};
  if (engine == Engine::Optimising) command.emplace_back("--no-liftoff");

  // A worker's stack can have any size, but the main thread starts much sooner.
  const bool main_stack_fits = cli::lift_stack_limit() >> 20 >= program_stack_megabytes + spare_stack_megabytes;
  if (main_stack_fits) command.push_back(concat("--stack-size=", program_stack_megabytes << 10));
  const size_t worker_stack_megabytes = main_stack_fits ? 0 : program_stack_megabytes;

  command.insert(command.end(), {"--eval", std::string(host_files().front().text), "--", concat(module),
                                 concat(worker_stack_megabytes), arguments.options.entry_path});
  command.insert(command.end(), arguments.program_arguments.begin(), arguments.program_arguments.end());
  return command;
}

}  // namespace

void run_in_node(cli::Session& session, std::string_view module, Engine engine) {
  const auto file = cli::anonymous_file(module);
  if (!file) {
    session.report(Code::CannotRun, concat("cannot make a temporary file for the module: ", file.error().message()));
    return;
  }
  std::string node = cli::environment_variable("XO_NODE");
  if (node.empty()) node = "node";

  session.flush();
  const std::error_code error = cli::replace_process(node_command(node, session.arguments(), *file, engine));
  session.report(Code::CannotRun, concat("cannot start Node as `", node, "`: ", error.message())).hint =
      "`run` needs Node 20 or later, on PATH or named by XO_NODE";
}

}  // namespace xo::wasm

#include "wasm-backend/command/node.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "wasm-backend/bindings/host_files.hpp"
#include "wasm-backend/bindings/javascript.hpp"
#include "wasm-backend/bindings/pieces.hpp"

namespace xo::wasm {
namespace {

constexpr size_t program_stack_megabytes = 1024;
// For Node's own frames, and for the arguments and the environment, which the same limit covers.
constexpr size_t spare_stack_megabytes = 16;

// The pieces have a scope of their own, so that their names cannot meet the script's.
std::string run_script() {
  constexpr auto names = "{missingGc, withSourceLines, currentStack, callsOf, nativeAccess}";
  return concat("'use strict';globalThis.xoPieces = (() => {\n", pieces_for(names), "return ", names, ";})();\n",
                host_file("run.cjs"));
}

// Whether a module's first section defines a type that is not a function's.
bool uses_collector(std::string_view module) {
  constexpr size_t header_size = 8;
  constexpr uint8_t type_section = 1;
  constexpr uint8_t function_type = 0x60;
  size_t at = header_size;
  const auto byte = [&] { return static_cast<uint8_t>(at < module.size() ? module[at++] : 0); };
  const auto number = [&] {
    size_t value = 0;
    for (unsigned shift = 0, next = 0x80; next >= 0x80 && shift < 32; shift += 7)
      value |= ((next = byte()) & 0x7F) << shift;
    return value;
  };
  if (byte() != type_section) return false;
  number();
  for (size_t types = number(); types > 0; --types) {
    if (byte() != function_type) return true;
    // Its parameters, and then its results. Only a type of WasmGC's takes more than a byte.
    for (int list = 0; list < 2; ++list) {
      const size_t count = number();
      at += count;
    }
  }
  return false;
}

std::vector<std::string> run_arguments(const cli::Arguments& arguments, int module, Engine engine, bool is_collected) {
  // Loading node:wasi prints a warning.
  std::vector<std::string> command{"--no-warnings"};
  if (engine == Engine::Optimising) command.emplace_back("--no-liftoff");

  // A worker's stack can have any size, but the main thread starts much sooner.
  // Only a worker can fill the collector's heap without aborting the process.
  const bool main_stack_fits = cli::lift_stack_limit() >> 20 >= program_stack_megabytes + spare_stack_megabytes;
  const bool uses_main_thread = main_stack_fits && !is_collected;
  if (uses_main_thread) command.push_back(concat("--stack-size=", program_stack_megabytes << 10));
  const size_t worker_stack_megabytes = uses_main_thread ? 0 : program_stack_megabytes;

  const std::string& entry = arguments.options.entry_path;
  command.insert(command.end(),
                 {"--eval", run_script(), "--", arguments.options.target.has_bindings() ? "bundle" : "module",
                  concat(module), concat(worker_stack_megabytes), entry.empty() ? "test" : entry});
  command.insert(command.end(), arguments.program_arguments.begin(), arguments.program_arguments.end());
  return command;
}

// A line of JSON that gives each file's name and size, and then their bytes.
std::string bundle(const std::vector<OutputFile>& files) {
  auto describe = [](const OutputFile& file) { return concat('[', quote(file.name), ',', file.bytes.size(), ']'); };
  return concat('[', join(files, ",", describe), "]\n",
                join(files, "", [](const OutputFile& file) { return file.bytes; }));
}

void become_node(cli::Session& session, std::vector<std::string> command) {
  std::string node = cli::environment_variable("XO_NODE");
  if (node.empty()) node = "node";
  command.insert(command.begin(), node);
  session.flush();
  const std::error_code error = cli::replace_process(std::move(command));
  session.report(Code::CannotRun, concat("cannot start Node as `", node, "`: ", error.message())).hint =
      "`run` needs Node 20 or later, on PATH or named by XO_NODE";
}

}  // namespace

void run_in_node(cli::Session& session, const std::vector<OutputFile>& files, Engine engine) {
  const auto file =
      cli::anonymous_file(session.arguments().options.target.has_bindings() ? bundle(files) : files[0].bytes);
  if (!file) {
    session.report(Code::CannotRun, concat("cannot make a temporary file for the module: ", file.error().message()));
    return;
  }
  become_node(session,
              run_arguments(session.arguments(), *file, engine,
                            !session.arguments().options.target.counts_references() || uses_collector(files[0].bytes)));
}

void serve_page(cli::Session& session, std::span<const std::string> words) {
  std::vector<std::string> command{
      "--eval", host_file("serve.cjs"), "--", session.arguments().options.entry_path, cli::own_executable().string(),
      "build"};
  command.insert(command.end(), words.begin(), std::ranges::find(words, "--"));
  become_node(session, std::move(command));
}

}  // namespace xo::wasm

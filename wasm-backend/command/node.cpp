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

// The pieces and output.cjs have scopes of their own, so that their names cannot meet the script's.
std::string run_script() {
  constexpr auto names = "{missingGc, withSourceLines, currentStack, callsOf, nativeAccess}";
  return concat("'use strict';globalThis.xoPieces = (() => {\n", pieces_for(names), "return ", names, ";})();\n",
                "globalThis.xoOutput = ((module) => {\n", host_file("output.cjs"), "return module.exports;})({});\n",
                host_file("run.cjs"));
}

// Past the end of a module, it gives zeros.
class ModuleReader {
 public:
  explicit ModuleReader(std::string_view module) : rest_(module) {
    constexpr size_t header_size = 8;
    if (!take(header_size).starts_with(std::string_view("\0asm", 4))) rest_ = {};
  }

  std::string_view take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  uint8_t byte() { return rest_.empty() ? 0 : static_cast<uint8_t>(take(1).front()); }

  size_t number() {
    size_t value = 0;
    for (unsigned shift = 0, next = 0x80; next >= 0x80 && shift < 32; shift += 7)
      value |= ((next = byte()) & 0x7F) << shift;
    return value;
  }

 private:
  std::string_view rest_;
};

constexpr uint8_t type_section = 1;
constexpr uint8_t import_section = 2;

// Whether a module's first section defines a type that is not a function's.
bool uses_collector(std::string_view module) {
  constexpr uint8_t function_type = 0x60;
  ModuleReader reader(module);
  if (reader.byte() != type_section) return false;
  reader.number();
  for (size_t types = reader.number(); types > 0; --types) {
    if (reader.byte() != function_type) return true;
    // Its parameters, and then its results. Only a type of WasmGC's takes more than a byte.
    for (int list = 0; list < 2; ++list) reader.take(reader.number());
  }
  return false;
}

bool imports_services(const OutputFile& file) {
  ModuleReader reader(file.bytes);
  if (reader.byte() != type_section) return false;
  reader.take(reader.number());
  return reader.byte() == import_section && reader.take(reader.number()).contains(services_module);
}

std::vector<OutputFile> service_files() {
  std::vector<OutputFile> files;
  for (const project::RuntimeFile& file : host_files()) {
    if (file.path.starts_with("services/"))
      files.push_back({.name = std::string(file.path), .bytes = host_file(file.path)});
  }
  return files;
}

struct Descriptors {
  int module;
  // Or 0.
  int services;
};

std::vector<std::string> run_arguments(const cli::Arguments& arguments, Descriptors files, Engine engine,
                                       bool is_collected) {
  // Loading node:wasi prints a warning.
  std::vector<std::string> command{"--no-warnings"};
  if (engine == Engine::Optimising) command.emplace_back("--no-liftoff");

  // A worker's stack can have any size, but the main thread starts much sooner.
  // Only a worker can fill the collector's heap without aborting the process.
  // Services need the main thread's event loop.
  const bool uses_main_thread = !is_collected && files.services == 0 &&
                                cli::lift_stack_limit() >> 20 >= program_stack_megabytes + spare_stack_megabytes;
  if (uses_main_thread) command.push_back(concat("--stack-size=", program_stack_megabytes << 10));
  const size_t worker_stack_megabytes = uses_main_thread ? 0 : program_stack_megabytes;

  const std::string& entry = arguments.options.entry_path;
  command.insert(
      command.end(),
      {"--eval", run_script(), "--", arguments.options.target.has_bindings() ? "bundle" : "module",
       concat(files.module), concat(worker_stack_megabytes), concat(files.services), entry.empty() ? "test" : entry});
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
  const auto services = std::ranges::any_of(files, imports_services) ? cli::anonymous_file(bundle(service_files())) : 0;
  if (!file || !services) {
    const std::error_code error = file ? services.error() : file.error();
    session.report(Code::CannotRun, concat("cannot make a temporary file for the module: ", error.message()));
    return;
  }
  become_node(session,
              run_arguments(session.arguments(), {*file, *services}, engine,
                            !session.arguments().options.target.counts_references() || uses_collector(files[0].bytes)));
}

void serve_page(cli::Session& session, std::span<const std::string> words) {
  std::vector<std::string> command{
      "--eval", host_file("serve.cjs"), "--", session.arguments().options.entry_path, cli::own_executable().string(),
      "build"};
  std::remove_copy(words.begin(), std::ranges::find(words, "--"), std::back_inserter(command), "--watch");
  become_node(session, std::move(command));
}

}  // namespace xo::wasm

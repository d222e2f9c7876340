// The `xo-wasm` program.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "cli/session.hpp"
#include "driver/pipeline.hpp"
#include "wasm-backend/binaryen.hpp"
#include "wasm-backend/command/node.hpp"
#include "wasm-backend/emit.hpp"
#include "wasm-backend/wabt.hpp"

namespace xo::wasm {
namespace {

using cli::Session;
using Bytes = std::vector<uint8_t>;

constexpr auto extension = ".wasm";
constexpr auto examples = R"(EXAMPLES:
  xo-wasm run hello.gleam -- first second
  xo-wasm build -Oz hello.gleam -o small.wasm
  xo-wasm build --lib maths.gleam
  xo-wasm ir --stage core hello.gleam)";

std::string_view as_text(const Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Reports the findings of wabt or Binaryen, if there are any.
bool succeeded(Session& session, const auto& result, const std::string& fault) {
  if (!result) session.report_bug(Code::InvalidModule, fault).notes.push_back(result.error());
  return result.has_value();
}

bool is_valid(Session& session, const Bytes& bytes, const EmitOptions& options, std::string_view maker) {
  const auto result = validate(bytes, options);
  session.end_phase("validate");
  return succeeded(session, result, concat(maker, " made an invalid module"));
}

struct Built {
  Bytes bytes;
  // How best to run it.
  Engine engine;
};

std::optional<Built> build_module(Session& session, const EmitOptions& options) {
  const driver::Outcome outcome = driver::compile(session.compilation());
  if (session.failed()) return std::nullopt;

  Emitted emitted = emit(session.context(), *outcome.program, options);
  session.end_phase("emit");
  if (session.failed() || !is_valid(session, emitted.bytes, options, "the encoder")) return std::nullopt;

  const OptLevel level = session.arguments().options.level;
  if (level == OptLevel::O0 || emitted.has_huge_function) return Built{std::move(emitted.bytes), Engine::Tiered};
  auto optimised = optimise(std::move(emitted.bytes), level, options);
  session.end_phase("binaryen");
  if (!succeeded(session, optimised, "Binaryen rejected the module")) return std::nullopt;
  if (!is_valid(session, *optimised, options, "Binaryen")) return std::nullopt;
  return Built{std::move(*optimised), Engine::Optimising};
}

void build(Session& session, const EmitOptions& options) {
  if (const auto built = build_module(session, options)) session.write_output(as_text(built->bytes));
}

void run(Session& session, const EmitOptions& options) {
  const driver::Options& request = session.arguments().options;
  if (request.entry_path.ends_with(extension)) {
    if (const auto bytes = session.files().read(request.entry_path)) {
      run_in_node(session, *bytes, Engine::Optimising);
    } else {
      session.report(Code::UnreadableFile, concat("cannot read `", request.entry_path, "`: ", bytes.error().reason));
    }
  } else if (const auto built = build_module(session, options)) {
    run_in_node(session, as_text(built->bytes), built->engine);
  }
}

void print_stage(Session& session, EmitOptions options) {
  if (session.arguments().options.print_stage) return session.print_shared_stage();
  options.names = true;
  if (const auto built = build_module(session, options)) {
    const auto text = to_text(built->bytes, options);
    if (succeeded(session, text, "wabt cannot print the module")) session.write_output(*text);
  }
}

void carry_out(Session& session, const EmitOptions& options) {
  switch (session.arguments().command) {
    case cli::Command::Build: return build(session, options);
    case cli::Command::Run: return run(session, options);
    case cli::Command::Check: return driver::check(session.compilation());
    case cli::Command::Ir: return print_stage(session, options);
    case cli::Command::Clean: return;
  }
}

}  // namespace
}  // namespace xo::wasm

int main(int argc, char** argv) {
  using namespace xo;
  bool no_tail_calls = false;
  const cli::Tool tool{
      .name = "xo-wasm",
      .description = "Compiles Gleam to WebAssembly.",
      .examples = wasm::examples,
      .last_stage = "wat",
      .output_extension = wasm::extension,
      .flags = {{"--no-tail-calls", "Avoid the tail-call instructions, for engines that lack them", &no_tail_calls}},
  };
  const std::vector<std::string> words(argv + 1, argv + argc);
  return cli::Session::main(tool, words, [&](cli::Session& session) {
    const OptLevel level = session.arguments().options.level;
    wasm::carry_out(session, {.tail_calls = !no_tail_calls,
                              .names = session.arguments().options.debug,
                              .compact = level == OptLevel::O0 || level == OptLevel::Oz});
  });
}

// The `xo-wasm` program.

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "cli/session.hpp"
#include "cli/test_command.hpp"
#include "cli/vm/commands.hpp"
#include "driver/pipeline.hpp"
#include "wasm-backend/binaryen.hpp"
#include "wasm-backend/command/destination.hpp"
#include "wasm-backend/command/emit.hpp"
#include "wasm-backend/command/node.hpp"
#include "wasm-backend/command/world_bindings.hpp"
#include "wasm-backend/component/component.hpp"
#include "wasm-backend/outputs.hpp"
#include "wasm-backend/wabt.hpp"

namespace xo::wasm {
namespace {

using cli::Session;
using Bytes = std::vector<uint8_t>;

constexpr auto extension = ".wasm";
constexpr auto examples = R"(EXAMPLES:
  xo-wasm new app
  xo-wasm run hello.gleam -- first second
  xo-wasm run --vm hello.gleam
  xo-wasm repl
  xo-wasm test my_project --filter parser
  xo-wasm build -Oz hello.gleam -o small.wasm
  xo-wasm build --js maths.gleam
  xo-wasm build --component server.gleam
  xo-wasm build --emit c hello.gleam
  xo-wasm bindings wit -o world.gleam
  xo-wasm run --html breakout.gleam
  xo-wasm ir --stage core hello.gleam)";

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

struct Flags {
  bool no_tail_calls = false;
  bool javascript = false;
  bool int_as_number = false;
  bool page = false;
  bool gc = false;
  bool split = false;
  bool small_stack = false;
  bool component = false;
  bool no_simplify = false;
  std::string language;

  bool operator==(const Flags&) const = default;
};

void apply_flags(Flags& flags, cli::Arguments& arguments) {
  flags.component |= arguments.options.world != nullptr;
  Target& target = arguments.options.target = flags.gc ? wasm_gc : linear_wasm;
  if (flags.javascript || flags.page || flags.split) target.host = Host::JavaScript;
  if (flags.component || arguments.options.print_stage == driver::Stage::Wit) target.host = Host::Component;
  target.is_split = flags.split;
  target.has_small_stack = flags.small_stack;
  // An engine that lacks tail calls may lack SIMD too.
  target.has_vectors &= !flags.no_tail_calls;
  arguments.options.simplifies = !flags.no_simplify;
  arguments.options.library |= flags.page;
  arguments.options.game = flags.page;
  arguments.options.stands_alone |= flags.page;
  choose_language(flags.language, arguments);
  if ((flags.page || flags.split) && arguments.command == cli::Command::Build && arguments.output_path.empty())
    arguments.output_path = arguments.program_name();
}

// V8 optimises this many bytes in about a tenth of a second.
constexpr size_t largest_quick_module = 100'000;

struct Built {
  // Empty after an error.
  std::vector<OutputFile> files;
  // How best to run it.
  Engine engine = Engine::Optimising;
};

Built build_files(Session& session, const BuildOptions& options) {
  Built built;
  built.files = build_outputs(session.compilation(), options, [&](Emitted& module) {
    const OptLevel level = session.arguments().options.level;
    if (!is_valid(session, module.bytes, options.emit, "the encoder")) return;
    // V8 never optimises a call that is running, such as a `main` with its loops inlined.
    const driver::Options& request = session.arguments().options;
    const bool must_start_soon =
        level == OptLevel::O0 && (request.debug || !request.simplifies || module.bytes.size() > largest_quick_module);
    if (module.has_huge_function || must_start_soon) built.engine = Engine::Tiered;
    if (module.is_final || module.has_huge_function) return;
    const auto optimised = binaryen::optimise(module, level, options.emit);
    session.end_phase("binaryen");
    if (succeeded(session, optimised, "Binaryen rejected the module"))
      is_valid(session, module.bytes, options.emit, "Binaryen");
  });
  return built;
}

void build(Session& session, const EmitOptions& options, bool int_as_number) {
  const Destination destination = destination_of(session.arguments());
  const Built built = build_files(session, {.emit = options, .name = destination.name, .int_as_number = int_as_number});
  if (session.failed()) return;
  if (!session.arguments().options.target.has_bindings()) return write_module(session, built.files);
  write_files(session, destination.directory, built.files);
}

void build_page(Session& session, const EmitOptions& options) {
  const Built built = build_files(session, {options, "game", session.arguments().program_name()});
  if (!session.failed()) write_files(session, session.arguments().output_path, built.files);
  if (!session.failed()) copy_assets(session, session.arguments().output_path);
}

void run(Session& session, const EmitOptions& options) {
  const driver::Options& request = session.arguments().options;
  if (request.entry_path.ends_with(extension)) {
    if (const auto bytes = session.files().read(request.entry_path)) {
      run_in_node(session, {{.bytes = *bytes}}, Engine::Optimising);
    } else {
      session.report(Code::UnreadableFile, concat("cannot read `", request.entry_path, "`: ", bytes.error().reason));
    }
  } else if (const Built built = build_files(session, {options, "program"}); !session.failed()) {
    run_in_node(session, built.files, built.engine);
  }
}

void test(Session& session, const EmitOptions& options) {
  const Built built = build_files(session, {options, "program"});
  if (!session.failed()) cli::run_tests(session, [&] { run_in_node(session, built.files, built.engine); });
}

// Whether a library fits its world shows only once its types are concrete.
void check(Session& session) {
  if (!session.arguments().options.world) return driver::check(session.compilation());
  print_world(session.compilation());
}

void print_stage(Session& session, EmitOptions options) {
  if (session.arguments().options.print_stage == driver::Stage::Wit) {
    const std::string world = print_world(session.compilation());
    if (!session.failed()) session.write_output(world);
    return;
  }
  if (session.arguments().options.print_stage) return session.print_shared_stage();
  options.names = true;
  const Built built =
      build_files(session, {.emit = options, .name = session.arguments().program_name(), .stops_at_core = true});
  if (session.failed()) return;
  std::string listing;
  for (const auto& [name, content] : built.files) {
    if (!name.ends_with(extension)) continue;
    const Bytes bytes(content.begin(), content.end());
    const auto text = to_text(bytes, options);
    if (!succeeded(session, text, "the module cannot be printed")) return;
    append(listing, options.split ? concat(";; ", name, '\n') : "", *text);
  }
  session.write_output(listing);
}

void use_vm(Session& session, const Flags& flags) {
  if (flags != Flags() || session.arguments().options.entry_path.ends_with(extension)) {
    session.report(
        Code::Usage,
        "bytecode is not WebAssembly, so it takes neither a .wasm file nor any of `--js`, "
        "`--html`, `--component`, `--emit`, `--gc`, `--split`, `--small-stack`, `--no-simplify` and `--no-tail-calls`");
  } else {
    cli::vm::carry_out(session);
  }
}

// Reports why not.
bool can_be_component(Session& session, const Flags& flags) {
  const cli::Command command = session.arguments().command;
  if (flags.javascript || flags.page || flags.split || flags.gc) {
    session.report(Code::Usage, "a component cannot be built with `--js`, `--html`, `--split` or `--gc`");
  } else if (command == cli::Command::Run || command == cli::Command::Test) {
    session.report(Code::Usage, "xo does not run components").hint =
        "write one with `xo-wasm build --component`, and give it to a host such as wasmtime or jco";
  }
  return !session.failed();
}

void carry_out(Session& session, const Flags& flags, std::span<const std::string> words) {
  if (session.arguments().uses_vm) return use_vm(session, flags);
  const driver::Options& request = session.arguments().options;
  if (!flags.language.empty()) {
    if (flags == Flags{.no_simplify = flags.no_simplify, .language = flags.language} &&
        !request.entry_path.ends_with(extension))
      return emit_source(session, flags.language);
    session.report(
        Code::Usage,
        "emitted source is not WebAssembly, so `--emit` takes neither a .wasm file nor any of `--js`, `--html`, "
        "`--component`, `--int-as-number`, `--gc`, `--split`, `--small-stack` and `--no-tail-calls`");
    return;
  }
  if (flags.int_as_number && (flags.page || !request.target.has_bindings())) {
    session.report(Code::Usage, "`--int-as-number` is for the bindings of `--js` or `--split`");
    return;
  }
  if (request.target.has_bindings() && request.entry_path.ends_with(extension)) {
    session.report(Code::Usage, "`--js`, `--html` and `--split` need a source file");
    return;
  }
  if (request.target.is_component() && !can_be_component(session, flags)) return;
  const EmitOptions options{.tail_calls = !flags.no_tail_calls,
                            .names = request.debug,
                            .gc = !request.target.counts_references(),
                            .split = request.target.is_split};
  switch (session.arguments().command) {
    case cli::Command::Build:
      return flags.page ? build_page(session, options) : build(session, options, flags.int_as_number);
    case cli::Command::Run: return flags.page ? serve_page(session, words.subspan(1)) : run(session, options);
    case cli::Command::Check: return check(session);
    case cli::Command::Test: return test(session, options);
    case cli::Command::Ir: return print_stage(session, options);
    case cli::Command::Bindings: return write_world_bindings(session);
    default: return;
  }
}

}  // namespace
}  // namespace xo::wasm

int main(int argc, char** argv) {
  using namespace xo;
  wasm::Flags flags;
  const cli::Tool tool{
      .name = "xo-wasm",
      .description = "Compiles Gleam to WebAssembly.",
      .examples = wasm::examples,
      .last_stage = "wat",
      .output_extension = wasm::extension,
      .runnable_extension = wasm::extension,
      .flags =
          {{"--js", "Write JavaScript bindings too, and use `javascript` externals", &flags.javascript},
           {"--int-as-number", "Have the bindings give each Int as a `number`, and throw for one that is too large",
            &flags.int_as_number},
           {"--html", "Write a game's page into a directory; with `run`, serve it", &flags.page},
           {"--component", "Write a component: a library with a WIT world, a WASI 0.2 command or an HTTP server",
            &flags.component},
           {"--gc", "Use WasmGC, so that the engine's collector owns the heap", &flags.gc},
           {"--split", "Write a module for each source module, and bindings that link them, into a directory",
            &flags.split},
           {"--small-stack", "Let deep recursion go on in the heap, for hosts such as browsers", &flags.small_stack},
           {"--no-simplify", "At -O0, build a little sooner and run slower, as an editor may want", &flags.no_simplify},
           {"--no-tail-calls", "Avoid the tail-call instructions, for engines that lack them", &flags.no_tail_calls}},
      .settings = {{"--emit", "js|c|rust|ocaml", "Write source in another language, and not WebAssembly",
                    &flags.language}},
      .apply_flags = [&](cli::Arguments& arguments) { wasm::apply_flags(flags, arguments); },
      .watches_itself = [&] { return flags.page; },
  };
  const std::vector<std::string> words(argv + 1, argv + argc);
  return cli::Session::main(tool, words, [&](cli::Session& session) { wasm::carry_out(session, flags, words); });
}

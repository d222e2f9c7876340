// `xo`: the commands, for native programs.
#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "cli/test_command.hpp"
#include "cli/vm/commands.hpp"
#include "llvm-backend/command/library.hpp"
#include "llvm-backend/command/link.hpp"
#include "llvm-backend/command/products.hpp"
#include "llvm-backend/jit.hpp"

namespace xo::native {
namespace {

using cli::Session;

constexpr auto examples = R"(EXAMPLES:
  xo new app
  xo run hello.gleam -- first second
  xo run --jit hello.gleam
  xo run --vm hello.gleam
  xo repl
  xo test my_project --filter parser
  xo build -O2 hello.gleam -o hello
  xo build -O2 --target aarch64-linux-gnu --static hello.gleam
  xo build --lib -O2 maths.gleam
  xo ir -O2 hello.gleam)";

void build(Session& session, Products& products) {
  if (!products.find_parts()) return;
  if (!products.header().empty()) {
    if (const auto archive = products.archive()) write_library(session, *archive, products.header());
  } else if (const auto executable = products.executable()) {
    session.write_output(*executable, cli::FileKind::Executable);
  }
}

bool is_runnable(Session& session, Products& products) {
  if (products.find_parts() && !products.header().empty()) {
    session
        .report(Code::CannotRun,
                concat('`', session.arguments().options.entry_path, "` is a library, so there is nothing to run"))
        .hint =
        products.is_game()
            ? "play a game with `xo-wasm run --html`"
            : "a command is built without `--lib`, and has a `pub fn main()` in Gleam or top-level statements in `.xo`";
  }
  return !session.failed();
}

// This process becomes the program, from a file with no name, so there is nothing to clean up.
void run(Session& session, Products& products) {
  const auto executable = products.executable();
  if (!executable) return;
  cli::run_or_test(session, [&] {
    const std::error_code error = cli::become_executable(*executable, session.arguments().command_line());
    session.report(Code::CannotRun, concat("cannot start the program: ", error.message()));
  });
}

void run_in_process(Session& session, Products& products) {
  const auto objects = products.objects();
  if (!objects) return;
  const Result<Main> main = load_objects(*objects, products.libraries());
  session.end_phase("load");
  if (!main) {
    session.report(Code::CannotLink, "cannot load the program").notes.push_back(main.error());
    return;
  }
  std::vector<std::string> command = session.arguments().command_line();
  cli::run_or_test(session, [&] { (*main)(static_cast<int>(command.size()), cli::words_of(command).data()); });
}

void print_stage(Session& session, Products& products) {
  if (session.arguments().options.print_stage) return session.print_shared_stage();
  if (const auto listing = products.listing()) session.write_output(*listing);
}

void clean(Session& session) {
  const std::string& subject = session.arguments().options.entry_path;
  if (std::error_code error; !subject.empty() && !std::filesystem::exists(subject, error)) {
    session.report(Code::UnreadableFile, concat("there is no `", subject, '`'));
    return;
  }
  const Cache cache(subject);
  if (const std::error_code error = cache.clear())
    session.report(Code::UnwritableOutput,
                   concat("cannot empty `", cache.directory().string(), "`: ", error.message()));
}

// Empty if there is nothing wrong.
std::string misuse_of(const Settings& settings, const cli::Arguments& arguments) {
  const cli::Command command = arguments.command;
  const bool runs = command == cli::Command::Run || command == cli::Command::Test;
  if (!std::ranges::contains(targets, settings.target))
    return concat("`--target` takes ", targets[0], " or ", targets[1], ", not `", settings.target, '`');
  if (runs && settings.target != host_target)
    return concat("a program for ", settings.target, " cannot run on this machine; build it instead");
  if (settings.jit && !runs) return "only `run` and `test` take `--jit`";
  if (settings.jit && (settings.is_static || !settings.sysroot.empty()))
    return "`--jit` links nothing, so it takes neither `--static` nor `--sysroot`";
  if (arguments.uses_vm &&
      (settings.jit || settings.is_static || !settings.sysroot.empty() || settings.target != host_target))
    return "bytecode is not native code, so it takes none of `--jit`, `--static`, `--sysroot` and `--target`";
  return "";
}

void apply_flags(Settings& settings, cli::Arguments& arguments) {
  const bool runs = arguments.command == cli::Command::Run || arguments.command == cli::Command::Test;
  if (runs && !arguments.uses_vm && !settings.is_static && settings.sysroot.empty() && !has_c_compiler())
    settings.jit = true;
  // The JIT cannot give a thread variables of its own.
  arguments.options.target.has_threads &= !settings.jit;
}

void carry_out(Session& session, const Settings& settings) {
  const cli::Command command = session.arguments().command;
  if (std::string misuse = misuse_of(settings, session.arguments()); !misuse.empty()) {
    session.report(Code::Usage, std::move(misuse));
    return;
  }
  if (session.arguments().uses_vm) return cli::vm::carry_out(session);
  Products products(session, settings);
  switch (command) {
    case cli::Command::Build: return build(session, products);
    case cli::Command::Test:
    case cli::Command::Run:
      if (!is_runnable(session, products)) return;
      return settings.jit ? run_in_process(session, products) : run(session, products);
    case cli::Command::Check: return driver::check(session.compilation());
    case cli::Command::Ir: return print_stage(session, products);
    case cli::Command::Clean: return clean(session);
    default: return;
  }
}

}  // namespace
}  // namespace xo::native

int main(int argc, char** argv) {
  using namespace xo;
  native::Settings settings;
  const cli::Tool tool{
      .name = "xo",
      .description = "Compiles Gleam to native programs.",
      .examples = native::examples,
      .last_stage = "llvm",
      .flags = {{"--jit", "For `run` and `test`: load the program into this process, with no linker", &settings.jit},
                {"--static", "Link the C library into the program", &settings.is_static}},
      .settings = {{"--target", "TRIPLE", "x86_64-linux-gnu or aarch64-linux-gnu; the default is this machine",
                    &settings.target},
                   {"--sysroot", "DIR", "Link with the C library under DIR", &settings.sysroot}},
      .target = native_code,
      .has_cache = true,
      .apply_flags = [&](cli::Arguments& arguments) { native::apply_flags(settings, arguments); },
  };
  const std::vector<std::string> words(argv + 1, argv + argc);
  return cli::Session::main(tool, words, [&](cli::Session& session) { native::carry_out(session, settings); });
}

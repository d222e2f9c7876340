#include "wasm-backend/command/emit.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "cli/test_command.hpp"
#include "ffi/literals.hpp"
#include "source-backend/emit.hpp"
#include "wasm-backend/command/node.hpp"

namespace xo::wasm {
namespace {

namespace fs = std::filesystem;

const source::Language* language_named(const std::string& option) {
  const auto found = std::ranges::find(source::languages, option, &source::Language::option);
  return found == source::languages.end() ? nullptr : &*found;
}

// `-o` names the entry's file, or else the directory.
void write_source(cli::Session& session, const source::Language& language) {
  const fs::path output = session.arguments().output_path;
  const bool names_file = output.extension() == language.extension;
  const fs::path directory = names_file ? output.parent_path() : output;
  const std::vector<OutputFile> files =
      language.emit(session.compilation(), names_file ? output.stem().string() : session.arguments().program_name());
  if (session.failed()) return;
  // A module's file could have the place of an FFI file that is being read.
  const auto may_write = [&](const OutputFile& file) {
    const bool is_marked =
        std::string_view(file.bytes).substr(0, file.bytes.find('\n')).contains(source::generated_notice);
    return !is_marked || session.may_replace(directory / file.name, source::generated_notice);
  };
  if (!std::ranges::all_of(files, may_write)) return;
  for (const OutputFile& file : files) {
    if (!session.write_file(directory / file.name, file.bytes)) break;
  }
  session.end_phase("write");
}

void run_source(cli::Session& session, const source::Language& language) {
  if (!language.target.is_script()) {
    session.report(Code::Usage, "`run` and `test` take only `--emit js`").hint =
        "write the source with `build`, and compile that";
    return;
  }
  std::vector<OutputFile> files = language.emit(session.compilation(), "main");
  if (session.failed()) return;
  if (std::ranges::contains(files, "main.d.mts", &OutputFile::name)) {
    session.report(Code::CannotRun,
                   concat('`', session.arguments().options.entry_path, "` is a library, so it cannot be run"));
    return;
  }
  // As the bindings of a wasm module would be started.
  files.emplace_back("program.mjs", "export default () => ({ main: () => (import(\"./main.mjs\"), 0) });\n");
  cli::run_or_test(session, [&] { run_in_node(session, files, Engine::Tiered); });
}

// For JavaScript, the user's modules one after another.
void print_source(cli::Session& session, const source::Language& language) {
  if (session.arguments().options.print_stage) return session.print_shared_stage();
  const std::vector<OutputFile> files = language.emit(session.compilation(), session.arguments().program_name());
  if (session.failed()) return;
  std::string listing;
  for (const auto& [name, text] : files) {
    const bool is_own = name.contains('/') && name.ends_with(".mjs") && !name.starts_with("gleam_stdlib/") &&
                        !name.starts_with("xo-runtime/");
    if (language.target.is_script() && is_own) append(listing, "// ", ffi::quote(name), '\n', text, '\n');
  }
  session.write_output(listing + files.front().bytes);
}

}  // namespace

void choose_language(const std::string& option, cli::Arguments& arguments) {
  const source::Language* language = option.empty() ? nullptr : language_named(option);
  if (language == nullptr) return;
  arguments.options.target = language->target;
  if (arguments.command != cli::Command::Build || !arguments.output_path.empty()) return;
  arguments.output_path =
      arguments.program_name() + (language->target.is_script() ? "-js/" : std::string(language->extension));
}

// The web build keeps this apart.
[[gnu::noinline]] void emit_source(cli::Session& session, const std::string& option) {
  const source::Language* language = language_named(option);
  if (language == nullptr) {
    session.report(Code::Usage, concat("`--emit` takes js, c, rust or ocaml, not `", option, '`'));
    return;
  }
  switch (session.arguments().command) {
    case cli::Command::Build: return write_source(session, *language);
    case cli::Command::Run:
    case cli::Command::Test: return run_source(session, *language);
    case cli::Command::Ir: return print_source(session, *language);
    default: return driver::check(session.compilation());
  }
}

}  // namespace xo::wasm

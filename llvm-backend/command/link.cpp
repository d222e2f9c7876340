// The C compiler is only the driver of the system's linker: it knows where the C library and its start files are.
#include "llvm-backend/command/link.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/text.hpp"
#include "llvm-backend/native_module.hpp"

namespace xo::native {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

// Holds nothing if it could not be made.
class ScratchDirectory {
 public:
  ScratchDirectory() {
    std::error_code ignored;
    std::string name = (fs::temp_directory_path(ignored) / "xo-XXXXXX").string();
    if (mkdtemp(name.data())) path_ = name;
  }
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

constexpr auto archive_hint = "set XO_RUNTIME_LIB to the libxo_runtime.a for this target that came with this xo";

// What came with xo for a target.
fs::path library_directory(std::string_view target) {
  const fs::path libraries = cli::own_executable().parent_path().parent_path() / "lib";
  return target == host_target ? libraries : libraries / target;
}

Diagnostic& fail(cli::Session& session, std::string message, std::string hint) {
  Diagnostic& error = session.report(Code::CannotLink, std::move(message));
  error.hint = std::move(hint);
  return error;
}

}  // namespace

std::optional<Linker> Linker::find(cli::Session& session, const Settings& settings) {
  Linker linker(session, settings);
  const fs::path libraries = library_directory(settings.target);
  const std::string chosen = cli::environment_variable("XO_RUNTIME_LIB");
  linker.archive_ = chosen.empty() ? libraries / "libxo_runtime.a" : fs::absolute(chosen);
  const auto archive = session.files().read(linker.archive_);
  if (!archive) {
    fail(session, concat("cannot read xo's runtime at `", linker.archive_, "`: ", archive.error().reason),
         archive_hint);
    return std::nullopt;
  }
  std::error_code ignored;
  if (!settings.sysroot.empty()) {
    linker.sysroot_ = fs::absolute(settings.sysroot);
    if (!fs::is_directory(linker.sysroot_, ignored)) {
      fail(session, concat("the sysroot `", settings.sysroot, "` is not a directory"), "");
      return std::nullopt;
    }
  } else if (fs::is_directory(libraries / "sysroot", ignored)) {
    linker.sysroot_ = libraries / "sysroot";
  }
  linker.runtime_ = *archive;
  linker.identity_ = {digest(*archive), linker.sysroot_, settings.is_static ? "static" : "dynamic",
                      cli::environment_variable("XO_CLANG")};
  return linker;
}

// Gives the outcome of the first linker that can be started.
std::optional<cli::Finished> Linker::run(const std::vector<std::string>& inputs, const std::string& output) const {
  const std::string chosen = cli::environment_variable("XO_CLANG");
  for (const std::string& program : chosen.empty() ? std::vector<std::string>{"clang", "cc"} : std::vector{chosen}) {
    std::vector<std::string> command{program, "-o", output, "-Wl,--gc-sections,--as-needed"};
    command.append_range(inputs);
    if (settings_.target != host_target && fs::path(program).filename().string().contains("clang"))
      command.append_range(std::array{"--target=" + settings_.target, "-fuse-ld=lld"s});
    if (!sysroot_.empty()) command.push_back("--sysroot=" + sysroot_);
    if (settings_.is_static) command.emplace_back("-static");
    // A clang's configuration may add a library path into its own installation, which no program should carry. Older
    // ones lack the option that says the same.
    if (auto finished = cli::run_to_end(std::move(command), "CLANG_NO_DEFAULT_CONFIG=1")) return finished;
  }
  return std::nullopt;
}

void Linker::report_failure(const std::string& findings, bool has_libraries) const {
  if (findings.contains("xo_run_v")) {
    fail(session_, concat('`', archive_, "` is not the runtime of this version of xo"), archive_hint);
    return;
  }
  const char* hint =
      settings_.target == host_target
          ? "xo needs a C compiler that can link programs, with the C library's development files"
          : "linking for another machine needs clang, lld, and `--sysroot` with that machine's C library";
  if (has_libraries)
    hint = "check the libraries and symbols that `@external(c, ...)` names; LIBRARY_PATH says where to look";
  fail(session_, "the linker failed", hint).notes.push_back(findings);
}

std::optional<std::string> Linker::link(std::string_view object, const std::vector<std::string>& libraries) const {
  const ScratchDirectory scratch;
  const std::string input = scratch.path() / "program.o";
  const std::string output = scratch.path() / "program";
  if (scratch.path().empty() || cli::write_file(input, object)) {
    fail(session_, "cannot write a temporary file for the linker", "set TMPDIR to a directory that can be written");
    return std::nullopt;
  }
  std::vector inputs{input, archive_};
  for (const std::string& library : libraries) inputs.push_back(library.contains('/') ? library : "-l" + library);
  const std::optional<cli::Finished> finished = run(inputs, output);
  session_.end_phase("link");
  if (!finished) {
    const std::string chosen = cli::environment_variable("XO_CLANG");
    fail(session_,
         chosen.empty() ? "cannot find a linker: neither `clang` nor `cc` is on PATH"
                        : concat("cannot start the linker `", chosen, '`'),
         "install clang, or set XO_CLANG to a C compiler; `xo run --jit` needs none");
    return std::nullopt;
  }
  auto executable = session_.files().read(output);
  if (finished->succeeded && executable) return std::move(*executable);
  report_failure(finished->output, !libraries.empty());
  return std::nullopt;
}

}  // namespace xo::native

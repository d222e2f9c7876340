// The C compiler drives the system's linker: it knows where the C library and its start files are. It also compiles the
// C sources that a program names.
#include "llvm-backend/command/link.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <ranges>

#include "base/text.hpp"
#include "c_abi/c_interface.hpp"
#include "c_abi/system_libraries.hpp"
#include "cli/interruptions.hpp"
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
  cli::DeferredInterruptions until_removed_;
  fs::path path_;
};

constexpr auto types_header_name = "xo.h";
constexpr auto archive_hint = "set XO_RUNTIME_LIB to the libxo_runtime.a for this target that came with this xo";

std::vector<std::string> usual_compilers() {
  return {"clang", "cc"};
}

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

bool is_source(const fs::path& library) {
  constexpr std::array<std::string_view, 4> extensions{".c", ".cc", ".cpp", ".cxx"};
  return library.has_parent_path() && std::ranges::contains(extensions, library.extension().string());
}

// Modules in different directories have different paths to one file.
std::vector<std::string> without_repeats(const std::vector<std::string>& libraries) {
  std::vector<std::string> kept;
  for (const std::string& library : libraries) {
    const auto is_same = [&](const std::string& other) {
      std::error_code ignored;
      return library.contains('/') && other.contains('/') && fs::equivalent(library, other, ignored);
    };
    if (std::ranges::none_of(kept, is_same)) kept.push_back(library);
  }
  return kept;
}

// A shared library is named by its file, which a system has even without the package for developers.
std::vector<std::string> options_for(const c_abi::SystemLibrary& library, bool is_static) {
  std::vector<std::string> options;
  for (const std::string_view file : library.files) {
    if (!file.empty())
      options.push_back(is_static ? concat("-l", file.substr(0, file.find('.'))) : concat("-l:lib", file));
  }
  return options;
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

bool has_c_compiler() {
  if (!cli::environment_variable("XO_CLANG").empty()) return true;
  const std::string path = cli::environment_variable("PATH");
  for (const auto directory : std::views::split(path, ':')) {
    for (const std::string& name : usual_compilers()) {
      if (access((fs::path(std::string_view(directory)) / name).c_str(), X_OK) == 0) return true;
    }
  }
  return false;
}

// Gives the outcome of the first C compiler that can be started.
std::optional<cli::Finished> Linker::run(const std::vector<std::string>& arguments, const std::string& scratch) const {
  const std::string chosen = cli::environment_variable("XO_CLANG");
  for (const std::string& program : chosen.empty() ? usual_compilers() : std::vector{chosen}) {
    std::vector command{program};
    command.append_range(arguments);
    if (settings_.target != host_target && fs::path(program).filename().string().contains("clang")) {
      command.push_back("--target=" + settings_.target);
      if (!std::ranges::contains(arguments, "-c")) command.emplace_back("-fuse-ld=lld");
    }
    if (!sysroot_.empty()) command.push_back("--sysroot=" + sysroot_);
    // A clang's configuration may add a library path into its own installation, which no program should carry. Older
    // ones lack the option that says the same.
    if (auto finished = cli::run_to_end(std::move(command), {"CLANG_NO_DEFAULT_CONFIG=1", "TMPDIR=" + scratch}))
      return finished;
  }
  fail(session_,
       chosen.empty() ? "cannot find a linker: neither `clang` nor `cc` is on PATH"
                      : concat("cannot start the linker `", chosen, '`'),
       "install clang, or set XO_CLANG to a C compiler; `xo run` and `xo test` need none");
  return std::nullopt;
}

bool Linker::compile(const std::string& source, const std::string& object, const std::string& scratch) const {
  const std::string shown = fs::path(source).lexically_normal();
  if (const auto text = session_.files().read(source); !text) {
    session_.report(Code::UnreadableFile, concat("cannot read `", shown, "`: ", text.error().reason));
    return false;
  }
  // A source may declare the header's types itself, and C allows that only without the header. If it fails both ways,
  // the way that suits it has less to say.
  std::string findings;
  for (const bool includes_header : {true, false}) {
    std::vector arguments{"-c"s, source, "-o"s, object, "-I"s, scratch};
    if (includes_header) arguments.append_range(std::array{"-include"s, concat(scratch, '/', types_header_name)});
    const std::optional<cli::Finished> finished = run(arguments, scratch);
    if (!finished || finished->succeeded) return finished.has_value();
    if (includes_header || finished->output.size() < findings.size()) findings = finished->output;
  }
  session_.report(Code::CannotCompileC, concat("the C compiler rejected `", shown, '`')).notes.push_back(findings);
  return false;
}

void Linker::report_failure(const std::string& findings, bool has_libraries) const {
  if (findings.contains("xo_run_v")) {
    fail(session_, concat('`', archive_, "` is not the runtime of this version of xo"), archive_hint);
    return;
  }
  for (const c_abi::SystemLibrary& library : c_abi::system_libraries) {
    // GNU's linker "cannot find" it, and LLVM's is "unable to find library".
    const auto is_missing = [&](const std::string& option) {
      return findings.contains("find " + option) || findings.contains("library " + option);
    };
    if (std::ranges::none_of(options_for(library, settings_.is_static), is_missing)) continue;
    fail(session_, concat("this program needs ", library.name, ", which the linker cannot find"),
         concat("install it; Debian's package is ", settings_.is_static ? library.static_package : library.package));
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

std::optional<std::string> Linker::link(std::span<const std::string> objects,
                                        const std::vector<std::string>& libraries) const {
  const ScratchDirectory scratch;
  const std::string output = scratch.path() / "program";
  std::vector arguments{"-o"s, output, "-Wl,--gc-sections,--as-needed"s};
  bool is_written =
      !scratch.path().empty() && !cli::write_file(scratch.path() / types_header_name, c_abi::types_header());
  for (size_t part = 0; is_written && part < objects.size(); ++part) {
    arguments.push_back(scratch.path() / concat("program-", part, ".o"));
    is_written = !cli::write_file(arguments.back(), objects[part]);
  }
  if (!is_written) {
    fail(session_, "cannot write a temporary file for the linker", "set TMPDIR to a directory that can be written");
    return std::nullopt;
  }
  arguments.append_range(std::array{archive_, "-lpthread"s});
  // An object comes before the libraries that it may need.
  std::vector<std::string> others;
  for (const std::string& library : without_repeats(libraries)) {
    if (is_source(library)) {
      arguments.push_back(scratch.path() / concat(arguments.size(), '-', fs::path(library).stem().string(), ".o"));
      if (!compile(library, arguments.back(), scratch.path())) return std::nullopt;
    } else if (const c_abi::SystemLibrary* system = c_abi::library_of(library)) {
      others.append_range(options_for(*system, settings_.is_static));
      // A compiler with a C library of its own, as conda's has, looks only there. These come after its own directories.
      if (sysroot_.empty())
        others.push_back(concat("-Wl,--allow-shlib-undefined,-L/usr/lib/", settings_.target, ",-L/usr/lib64"));
    } else {
      others.push_back(library.contains('/') ? library : "-l" + library);
    }
  }
  arguments.append_range(others);
  if (settings_.is_static) arguments.emplace_back("-static");
  const std::optional<cli::Finished> finished = run(arguments, scratch.path());
  session_.end_phase("link");
  if (!finished) return std::nullopt;
  auto executable = session_.files().read(output);
  if (finished->succeeded && executable) return std::move(*executable);
  report_failure(finished->output, !libraries.empty());
  return std::nullopt;
}

}  // namespace xo::native

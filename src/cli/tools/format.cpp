// `format`: files, directories or standard input.
#include "format/format.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "cli/subject.hpp"
#include "cli/tools/tools.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"

namespace xo::cli {
namespace {

// Its syntax errors are shown at once, so that the memory of one file is free for the next.
std::optional<std::string> formatted(Session& session, const std::string& path, const std::string& text) {
  Context context;
  std::optional<std::string> result;
  if (text.size() > project::file_size_limit) {
    context.diagnostics.report(Code::FileTooLarge, {},
                               concat('`', path, "` is larger than ", project::file_size_limit >> 20, " MiB"));
  } else {
    const ast::Dialect dialect = project::dialect_of(path).value_or(ast::Dialect::Gleam);
    result = format::format(context, context.sources.add(path, text), dialect, release_to_follow(session.arguments()));
  }
  if (result && *result != text && session.arguments().checks_format) {
    const auto offset =
        static_cast<uint32_t>(std::ranges::mismatch(context.sources[FileId(0)].text(), *result).in2 - result->begin());
    context.diagnostics.report(Code::NotFormatted, {FileId(0), {offset, offset}}, "this file is not formatted").label =
        *result == context.sources[FileId(0)].text() ? "its lines end in CRLF, or it has a byte-order mark"
                                                     : "the first difference";
  }
  if (context.diagnostics.has_errors()) {
    std::ignore = write_all(STDERR_FILENO, show_diagnostics(context, context.diagnostics.all(), session.arguments()));
    session.fail();
  }
  return session.arguments().checks_format ? std::nullopt : result;
}

void format_file(Session& session, const std::string& path) {
  const auto text = session.files().read(path);
  if (!text) {
    session.report(Code::UnreadableFile, concat("cannot read `", path, "`: ", text.error().reason));
  } else if (const auto result = formatted(session, path, *text); result && *result != *text) {
    if (const std::error_code error = write_file(path, *result, FileKind::Source))
      session.report(Code::UnwritableOutput, concat("cannot write `", path, "`: ", error.message()));
  }
}

// It leaves out what is hidden, downloaded or built, and follows no link to a directory.
void format_directory(Session& session, const std::string& prefix) {
  const auto names = session.files().list(prefix);
  if (!names) {
    session.report(Code::UnreadableFile, concat("cannot read `", prefix, "`: ", names.error().reason));
    return;
  }
  for (const std::string& name : *names) {
    if (name.starts_with('.') || name == "node_modules/" ||
        (name == "build/" && std::ranges::contains(*names, "gleam.toml")))
      continue;
    if (project::dialect_of(name)) format_file(session, prefix + name);
    if (std::error_code ignored;
        name.ends_with('/') && !std::filesystem::is_symlink(prefix + name.substr(0, name.size() - 1), ignored))
      format_directory(session, prefix + name);
  }
}

void format_input(Session& session) {
  const std::vector<std::string>& paths = session.arguments().paths;
  if (paths.size() > 1) {
    session.report(Code::Usage, "`--stdin` takes at most one name, whose extension says which language it reads");
    return;
  }
  std::string text;
  while (read_some(STDIN_FILENO, text) && text.size() <= project::file_size_limit) {
  }
  if (const auto result = formatted(session, paths.empty() ? "<stdin>" : paths.front(), text))
    session.write_output(*result);
}

}  // namespace

format::Release release_to_follow(const Arguments& arguments) {
  using format::Release;
  if (arguments.release) return *arguments.release;
  static const Release installed = [] {
    constexpr std::string_view start = "gleam 1.";
    std::string version;
    std::ignore = run_in_copy([] { std::ignore = replace_process({"gleam", "--version"}); },
                              [&](std::string_view part) { version += part; });
    uint8_t minor = 0;
    if (version.starts_with(start))
      std::ignore = std::from_chars(&version[start.size()], &version[version.size()], minor);
    return std::clamp(Release{minor}, Release::Oldest, Release::Newest);
  }();
  return installed;
}

void format_files(Session& session) {
  if (session.arguments().reads_input) return format_input(session);
  if (session.arguments().paths.empty()) return format_directory(session, find_project("").value_or(""));
  for (const std::string& path : session.arguments().paths) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
      format_directory(session, project::as_prefix(path));
    } else if (project::dialect_of(path)) {
      format_file(session, path);
    } else {
      session.report(Code::NotASourceFile, concat('`', path, "` is not a .gleam or .xo file, nor a directory"));
    }
  }
}

}  // namespace xo::cli

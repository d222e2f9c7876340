#include "wasm-backend/command/destination.hpp"

#include "base/text.hpp"
#include "wasm-backend/bindings/bindings.hpp"

namespace xo::wasm {

namespace fs = std::filesystem;

Destination destination_of(const cli::Arguments& arguments) {
  const fs::path output = arguments.output_path;
  std::error_code ignored;
  if (arguments.options.target.is_split || !output.has_filename() || fs::is_directory(output, ignored))
    return {output, arguments.program_name()};
  const bool has_extension = output.extension() == ".wasm" || output.extension() == ".mjs";
  return {output.parent_path(), (has_extension ? output.stem() : output.filename()).string()};
}

void write_module(cli::Session& session, std::span<const OutputFile> files) {
  session.write_output(files[0].bytes);
  // Nothing can go beside a device or a pipe.
  const fs::path output = session.arguments().output_file();
  std::error_code ignored;
  if (session.failed() || !fs::is_regular_file(fs::symlink_status(output, ignored))) return;
  if (files.size() > 1) write_files(session, output.parent_path(), files.subspan(1));
}

void write_files(cli::Session& session, const fs::path& directory, std::span<const OutputFile> files) {
  for (const OutputFile& file : files) {
    // The files in subdirectories are the compiler's own.
    const bool is_marked = file.bytes.starts_with(generated_notice) && !file.name.contains('/');
    if (is_marked && !session.may_replace(directory / file.name, generated_notice)) return;
  }
  for (const OutputFile& file : files) {
    if (!session.write_file(directory / file.name, file.bytes)) break;
  }
  session.end_phase("write");
}

void copy_assets(cli::Session& session, const fs::path& directory) {
  const fs::path source = fs::path(session.arguments().options.entry_path).parent_path() / "assets";
  const fs::path target = directory / "assets";
  std::error_code error;
  if (!fs::is_directory(source, error) || fs::equivalent(source, target, error)) return;
  auto report_unreadable = [&](const fs::path& path, const std::string& reason) {
    session.report(Code::UnreadableFile, concat("cannot read `", path.string(), "`: ", reason));
  };
  std::error_code ignored;
  fs::recursive_directory_iterator entry(source, fs::directory_options::follow_directory_symlink, error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    // The output may lie among the assets.
    if (fs::equivalent(entry->path(), directory, ignored) || fs::equivalent(entry->path(), target, ignored))
      entry.disable_recursion_pending();
    if (!entry->is_regular_file(ignored)) continue;
    const auto bytes = session.files().read(entry->path().string());
    if (!bytes) return report_unreadable(entry->path(), bytes.error().reason);
    if (!session.write_file(target / entry->path().lexically_relative(source), *bytes)) return;
  }
  if (error) report_unreadable(source, error.message());
}

}  // namespace xo::wasm

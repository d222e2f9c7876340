#include "llvm-backend/command/library.hpp"

#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "c_abi/c_interface.hpp"

namespace xo::native {
namespace {

namespace fs = std::filesystem;

// Of the archive, and of the header.
std::pair<fs::path, fs::path> paths_for(const cli::Arguments& arguments) {
  fs::path output = arguments.output_path;
  const fs::path stem = arguments.program_name();
  if (output.extension() == ".a") {
    const std::string name = output.stem();
    const bool has_prefix = name.starts_with("lib") && name != stem;
    return {output, output.parent_path() / concat(name.substr(has_prefix ? 3 : 0), ".h")};
  }
  // The default is the bare name, which a directory of sources may well have too.
  if (std::error_code ignored; !output.has_filename() || (output != stem && fs::is_directory(output, ignored)))
    output /= stem;
  const std::string name = output.filename();
  return {output.parent_path() / concat("lib", name, ".a"), output.parent_path() / concat(name, ".h")};
}

}  // namespace

void write_library(cli::Session& session, const std::string& archive, const std::string& header) {
  const auto [archive_path, header_path] = paths_for(session.arguments());
  if (!session.may_replace(header_path, c_abi::generated_notice)) return;
  if (session.write_file(archive_path, archive)) session.write_file(header_path, header);
  session.end_phase("write");
}

}  // namespace xo::native

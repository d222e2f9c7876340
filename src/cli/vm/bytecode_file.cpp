//   signature | the compiler's build | line feed | digest of the image | line feed | image
#include "cli/vm/bytecode_file.hpp"

#include <functional>

#include "base/text.hpp"

namespace xo::cli::vm {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\0xo bytecode\n"sv;

// Only the build that wrote a file checks it, so the hash need not be the same in any other.
std::string digest_line(std::string_view bytes) {
  return concat(std::hash<std::string_view>()(bytes), '\n');
}

// Takes it off the text, with its line feed. Empty if there is no whole line.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n') + 1);
  text.remove_prefix(line.size());
  return line;
}

}  // namespace

std::string bytecode_file(const bytecode::Image& image) {
  const std::string bytes = bytecode::serialise(image);
  return concat(signature, compiler_build(), '\n', digest_line(bytes), bytes);
}

std::shared_ptr<bytecode::Image> read_bytecode_file(Session& session) {
  const std::string& path = session.arguments().options.entry_path;
  const auto file = session.files().read(path);
  if (!file) {
    session.report(Code::UnreadableFile, concat("cannot read `", path, "`: ", file.error().reason));
    return nullptr;
  }
  const auto refuse = [&](std::string_view fault) {
    session.report(Code::InvalidBytecode, concat('`', path, "` ", fault)).hint =
        "build it from its source with `build --vm`";
    return nullptr;
  };
  if (!file->starts_with(signature)) return refuse("is not a bytecode file");
  std::string_view rest = std::string_view(*file).substr(signature.size());
  const std::string_view build = take_line(rest);
  if (build.empty()) return refuse("is damaged");
  if (build != compiler_build() + '\n') return refuse("was written by another build of xo");
  const std::string_view digest = take_line(rest);
  auto image = digest == digest_line(rest) ? bytecode::deserialise(rest) : std::nullopt;
  if (!image) return refuse("is damaged");
  return std::make_shared<bytecode::Image>(std::move(*image));
}

}  // namespace xo::cli::vm

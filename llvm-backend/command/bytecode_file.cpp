//   signature | digest of all that follows | the compiler's build | line feed | image
#include "llvm-backend/command/bytecode_file.hpp"

#include "base/text.hpp"
#include "llvm-backend/native_module.hpp"

namespace xo::native {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\0xo bytecode\n"sv;

}  // namespace

std::string bytecode_file(const bytecode::Image& image) {
  const std::string rest = concat(cli::compiler_build(), '\n', bytecode::serialise(image));
  return concat(signature, digest(rest), rest);
}

std::shared_ptr<bytecode::Image> read_bytecode_file(cli::Session& session) {
  const std::string& path = session.arguments().options.entry_path;
  const auto file = session.files().read(path);
  if (!file) {
    session.report(Code::UnreadableFile, concat("cannot read `", path, "`: ", file.error().reason));
    return nullptr;
  }
  const auto refuse = [&](std::string_view fault) {
    session.report(Code::InvalidBytecode, concat('`', path, "` ", fault)).hint =
        "build it from its source with `xo build --vm`";
    return nullptr;
  };
  if (!file->starts_with(signature)) return refuse("is not a bytecode file");
  const std::string_view sealed = std::string_view(*file).substr(signature.size());
  const std::string_view rest = sealed.substr(std::min(sealed.size(), digest("").size()));
  if (!sealed.starts_with(digest(rest))) return refuse("is damaged");
  const std::string build = cli::compiler_build() + '\n';
  if (!rest.starts_with(build)) return refuse("was written by another build of xo");
  auto image = bytecode::deserialise(rest.substr(build.size()));
  if (!image) return refuse("is damaged");
  return std::make_shared<bytecode::Image>(std::move(*image));
}

}  // namespace xo::native

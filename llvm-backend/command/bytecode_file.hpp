// The files that `build --vm` writes. The machine trusts its code, so a file is run only if it is whole, and only by
// the build of xo that wrote it.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "bytecode/image.hpp"
#include "cli/session.hpp"

namespace xo::native {

inline constexpr std::string_view bytecode_extension = ".xob";

inline bool is_bytecode_file(std::string_view path) {
  return path.ends_with(bytecode_extension);
}

std::string bytecode_file(const bytecode::Image& image);

// Reads the command's entry. When it gives null, it has reported why.
std::shared_ptr<bytecode::Image> read_bytecode_file(cli::Session& session);

}  // namespace xo::native

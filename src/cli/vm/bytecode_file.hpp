// The files that `build --vm` writes. The machine trusts its code, so a file is run only if it is whole, and only by
// the build of xo that wrote it.
#pragma once

#include <memory>
#include <string>

#include "bytecode/image.hpp"
#include "cli/session.hpp"

namespace xo::cli::vm {

std::string bytecode_file(const bytecode::Image& image);

// Reads the command's entry. When it gives null, it has reported why.
std::shared_ptr<bytecode::Image> read_bytecode_file(Session& session);

}  // namespace xo::cli::vm

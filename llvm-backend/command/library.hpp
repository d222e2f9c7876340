#pragma once

#include <string>

#include "cli/session.hpp"

namespace xo::native {

// Writes `libNAME.a` and `NAME.h`, where the output's path is `NAME`, the archive's own, or a directory.
void write_library(cli::Session& session, const std::string& archive, const std::string& header);

}  // namespace xo::native

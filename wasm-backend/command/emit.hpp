// `--emit`: the commands for a program that becomes source in another language.
#pragma once

#include <string>

#include "cli/session.hpp"

namespace xo::wasm {

// Settles the target, and the default output. A language that is not known is left for `emit_source` to report.
void choose_language(const std::string& option, cli::Arguments& arguments);

void emit_source(cli::Session& session, const std::string& option);

}  // namespace xo::wasm

#pragma once

#include "cli/session.hpp"

namespace xo::cli::vm {

// Carries out `repl`.
void run_prompt(Session& session);

}  // namespace xo::cli::vm

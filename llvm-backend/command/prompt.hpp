#pragma once

#include "cli/session.hpp"

namespace xo::native {

// Carries out `repl`.
void run_prompt(cli::Session& session);

}  // namespace xo::native

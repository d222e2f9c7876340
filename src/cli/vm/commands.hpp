#pragma once

#include "cli/session.hpp"

namespace xo::cli::vm {

// Carries out any command whose arguments have `uses_vm`.
void carry_out(Session& session);

}  // namespace xo::cli::vm

#pragma once

#include "cli/session.hpp"

namespace xo::wasm {

// Carries out `bindings`.
void write_world_bindings(cli::Session& session);

}  // namespace xo::wasm

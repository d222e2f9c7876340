#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cli/session.hpp"
#include "wasm-backend/outputs.hpp"

namespace xo::wasm {

// V8 never re-optimises a call that is already running, so under `Tiered`, which starts sooner, a hot loop that
// was inlined into `main` would stay in baseline code.
enum class Engine : uint8_t { Tiered, Optimising };

// These turn this process into Node. They return only after reporting that they could not.

// Runs a WASI command, through its bindings if they follow it.
void run_in_node(cli::Session& session, const std::vector<OutputFile>& files, Engine engine);

// Serves a game, which it builds with these words after `build`.
void serve_page(cli::Session& session, std::span<const std::string> words);

}  // namespace xo::wasm

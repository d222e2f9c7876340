#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "cli/session.hpp"
#include "project/runtime_files.hpp"

namespace xo::wasm {

// V8 never re-optimises a call that is already running, so under `Tiered`, which starts sooner, a hot loop that
// was inlined into `main` would stay in baseline code.
enum class Engine : uint8_t { Tiered, Optimising };

// Turns this process into Node running a WASI command. Returns only after reporting that it could not.
void run_in_node(cli::Session& session, std::string_view module, Engine engine);

// runtime/host/run.cjs alone, embedded by the build.
std::span<const project::RuntimeFile> host_files();

}  // namespace xo::wasm

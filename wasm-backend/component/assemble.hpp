#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wasm-backend/component/linkage.hpp"

namespace xo::wasm {

// The component that has this world, and this core module inside.
std::vector<uint8_t> assemble_component(const ComponentLinks& links, std::span<const uint8_t> module);

}  // namespace xo::wasm

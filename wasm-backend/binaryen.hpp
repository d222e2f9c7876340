#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <vector>

#include "base/opt_level.hpp"
#include "wasm-backend/emit.hpp"

namespace xo::wasm {

// Optimises a valid module with Binaryen, which may use no feature that `emit` may not. `level` is above O0.
std::expected<std::vector<uint8_t>, std::string> optimise(std::vector<uint8_t> bytes, OptLevel level,
                                                          const EmitOptions& options);

}  // namespace xo::wasm

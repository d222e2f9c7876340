#pragma once

#include <cstdint>
#include <expected>
#include <span>
#include <string>

#include "base/opt_level.hpp"
#include "wasm-backend/emit.hpp"

namespace xo::wasm::binaryen {

// Optimises a valid module with no feature that `emit` may not use. `level` is above O0. Of its marks, those of calls
// are kept.
std::expected<void, std::string> optimise(Emitted& module, OptLevel level, const EmitOptions& options);

// For WasmGC, which wabt cannot read.
std::expected<void, std::string> validate(std::span<const uint8_t> bytes, const EmitOptions& options);
std::expected<std::string, std::string> to_text(std::span<const uint8_t> bytes, const EmitOptions& options);

}  // namespace xo::wasm::binaryen

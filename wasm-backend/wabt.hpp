// Checks and prints modules with wabt, which shares no code with our encoder or with Binaryen. It cannot read
// WasmGC, so there Binaryen stands in.
#pragma once

#include <cstdint>
#include <expected>
#include <span>
#include <string>

#include "wasm-backend/emit.hpp"

namespace xo::wasm {

// The error holds wabt's findings, one on each line. A feature that the options rule out is one of them.
std::expected<void, std::string> validate(std::span<const uint8_t> bytes, const EmitOptions& options);

// The text format of a module, with the names of its name section.
std::expected<std::string, std::string> to_text(std::span<const uint8_t> bytes, const EmitOptions& options);

}  // namespace xo::wasm

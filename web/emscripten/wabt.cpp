// Here the engine validates, so that no tool is loaded for an -O0 build.
#include "wasm-backend/wabt.hpp"

#include <cstdlib>
#include <memory>

#include "host.hpp"
#include "wasm-backend/binaryen.hpp"

namespace xo::wasm {
namespace {

using Text = std::unique_ptr<char, void (*)(void*)>;

}  // namespace

std::expected<void, std::string> validate(std::span<const uint8_t> bytes, const EmitOptions& options) {
  const Text reason(xo_host_validate(bytes.data(), bytes.size()), std::free);
  if (!reason) return {};
  // The engine may be too old for WasmGC.
  if (options.gc) return binaryen::validate(bytes, options);
  return std::unexpected(reason.get());
}

std::expected<std::string, std::string> to_text(std::span<const uint8_t> bytes, const EmitOptions& options) {
  if (options.gc) return binaryen::to_text(bytes, options);
  return Text(xo_host_disassemble(bytes.data(), bytes.size()), std::free).get();
}

}  // namespace xo::wasm

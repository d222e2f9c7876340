// Picks, from the declarations of runtime/host/bindings/, just those that some code needs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace xo::wasm {

// What a module imports the services of docs/services.md from.
inline constexpr std::string_view services_module = "xo_system";

struct Piece {
  std::string_view name;
  // Places in `all_pieces`.
  std::span<const uint16_t> needs;
  // Empty in the web build, if it is in the part that is loaded later.
  std::string_view text;
};

// Each comes after those that it uses when it is evaluated. The build writes this, with runtime/host/pieces.ts.
std::span<const Piece> all_pieces();

// The text of the pieces that the code names, and of those that they need.
std::string pieces_for(std::string_view code);

}  // namespace xo::wasm

// Breaks the cycles of a component. A module must be given its imports before it has a memory, yet a function of the
// host's cannot be lowered without that memory, nor a resource be defined without its destructor.
//
// So a small module comes first, whose functions call through a table. A last one fills the table.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "wasm-backend/module.hpp"

namespace xo::wasm {

struct Relay {
  // Of the function that the first module exports under the relay's index.
  Signature signature;
  // Unless this is 0, it has so many places in the table, and its last parameter picks one.
  size_t choices = 0;
};

inline constexpr std::string_view relay_table = "t", relay_start = "s";

std::vector<uint8_t> relay_module(std::span<const Relay> relays);

// It imports the table, and a function for each place under that place's index. It may also import one that it calls.
std::vector<uint8_t> filling_module(std::span<const Relay> relays, bool has_start);

}  // namespace xo::wasm

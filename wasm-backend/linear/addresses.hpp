#pragma once

#include "mir/cell_layout.hpp"

namespace xo::wasm {

using mir::CellLayout;

// Of an address, a count and a tag.
inline constexpr uint32_t word_size = 4;

}  // namespace xo::wasm

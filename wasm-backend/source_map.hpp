// Ties a module's code to its sources, for `-g`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "wasm-backend/emit.hpp"

namespace xo::wasm {

// Gives the source map, and adds two custom sections to the module: the map's URL, and `xo.frames`. Engines use a
// source map only in their debuggers, so hosts put lines and inlined calls into stack traces from the latter.
std::string add_source_map(const Context& context, const mir::DebugTables& debug, Emitted& module,
                           std::string_view url);

// The marks of a source map whose lines, counted from 0, are places.
std::vector<Mark> read_marks(std::string_view source_map);

// The custom section that names a source map.
std::vector<uint8_t> source_map_section(std::string_view url);

}  // namespace xo::wasm

// Picks, from the files of runtime/host/bindings/, just the declarations that some code needs.
#pragma once

#include <string>
#include <string_view>

namespace xo::wasm {

// They are without comments, and each comes after those that it uses when it is evaluated.
std::string pieces_for(std::string_view code);

}  // namespace xo::wasm

// Literals as the listings of Core and MIR show them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/types.hpp"

namespace xo::core {

// An integer, or the bits of a Float.
std::string show_number(int64_t value, TypeId type);
std::string show_bytes(std::string_view bytes);

}  // namespace xo::core

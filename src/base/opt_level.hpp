#pragma once

#include <cstdint>

namespace xo {

enum class OptLevel : uint8_t { O0, O1, O2, O3, Oz };

}  // namespace xo

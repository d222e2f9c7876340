#pragma once

#include <cstdint>
#include <optional>

#include "core/primitives.hpp"

namespace xo::mir {

// Computes a primitive on numbers exactly as a target would. Floats are their bits, and a truth is 0 or 1. Gives
// nothing if the primitive is not arithmetic, if it would fail, or if the result is a NaN, whose bits vary by host.
std::optional<int64_t> compute(core::Primitive primitive, int64_t left, int64_t right);

}  // namespace xo::mir

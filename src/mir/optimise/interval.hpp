// What is known of a Word: the least and the greatest that it can be.
#pragma once

#include <cstdint>
#include <optional>

#include "core/primitives.hpp"

namespace xo::mir {

struct Interval {
  int64_t lowest = INT64_MIN;
  int64_t highest = INT64_MAX;

  // Of a value that is never computed.
  static constexpr Interval empty() { return {INT64_MAX, INT64_MIN}; }
  bool is_empty() const { return lowest > highest; }
  bool operator==(const Interval&) const = default;
};

Interval either(Interval left, Interval right);
Interval both(Interval left, Interval right);

// The results of a sum, difference or product, checked or not, if none of them overflows.
std::optional<Interval> exact_results(core::Primitive primitive, Interval left, Interval right);

// All that a primitive on Ints can give.
Interval results(core::Primitive primitive, Interval left, Interval right);

}  // namespace xo::mir

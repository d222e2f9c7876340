// What is known of an integer of any size: the least and the greatest that it can be.
#pragma once

#include <cstdint>

#include "core/primitives.hpp"

namespace xo::mir {

struct Bounds {
  using Limit = __int128;

  // There is no bound on this side.
  static constexpr Limit endless = Limit{1} << 64;
  // The bound of a counter: a number that starts no further out than `counter_start`, and moves by at most
  // `counter_step` at a time. To leave a word takes it 2^54 steps, one after another. Any other bound between
  // the two is moved just beyond this one, so that it is not taken for a counter's.
  static constexpr Limit counter = Limit{1} << 61;
  static constexpr Limit counter_start = Limit{1} << 60;
  static constexpr Limit counter_step = 256;

  // By default there is no value.
  Limit lowest = endless;
  Limit highest = -endless;

  static Bounds between(Limit lowest, Limit highest);
  static Bounds exactly(Limit value) { return between(value, value); }
  static constexpr Bounds any() { return {-endless, endless}; }
  static constexpr Bounds word() { return {INT64_MIN, INT64_MAX}; }

  bool is_empty() const { return lowest > highest; }
  bool has(Limit value) const { return lowest <= value && value <= highest; }
  bool fits_word() const { return is_empty() || (lowest >= INT64_MIN && highest <= INT64_MAX); }
  bool fits_unsigned() const { return lowest >= 0 && highest < endless; }
  bool is_far() const { return highest > counter_start || lowest < -counter_start; }
  Bounds negated() const { return {-highest, -lowest}; }
  // The numbers that are below one of these, or with `is_strict` false also equal to one.
  Bounds below(bool is_strict) const;
  Bounds above(bool is_strict) const { return negated().below(is_strict).negated(); }
  bool operator==(const Bounds&) const = default;
};

Bounds either(Bounds left, Bounds right);
Bounds both(Bounds left, Bounds right);

// Bounds that hold both. They go further the more often they have moved, so that they soon settle.
Bounds widen(Bounds known, Bounds seen, uint32_t moves);

// All that a primitive on integers gives, before any wrapping. A truth is 0 or 1.
Bounds results(core::Primitive primitive, Bounds left, Bounds right);

}  // namespace xo::mir

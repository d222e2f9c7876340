#include "mir/integers/bounds.hpp"

#include <algorithm>
#include <array>

#include "mir/optimise/interval.hpp"

namespace xo::mir {
namespace {

using Limit = Bounds::Limit;

// Each function here on single limits is for the upper one. The lower is that of the negated bounds.
constexpr Limit endless = Bounds::endless;

Limit settled(Limit limit) {
  if (limit > Bounds::counter_start && limit <= Bounds::counter) return Bounds::counter + 1;
  return std::clamp(limit, 1 - endless, endless);
}

Limit less_one(Limit limit) {
  return limit == endless || limit == Bounds::counter ? limit : settled(limit - 1);
}

Limit plus(Limit left, Limit right) {
  if (left < right) std::swap(left, right);
  if (left == endless || (left == Bounds::counter && right <= Bounds::counter_step)) return left;
  return settled(left + right);
}

Limit magnitude(Limit limit) {
  return limit < 0 ? -limit : limit;
}

Limit times(Limit left, Limit right) {
  if (left == 0 || right == 0) return 0;
  const Limit product = magnitude(left) > endless / magnitude(right) ? endless : magnitude(left) * magnitude(right);
  return (left < 0) == (right < 0) ? product : -product;
}

// The divisor is from `least`, which is positive, to `most`.
Limit divided(Limit limit, Limit least, Limit most) {
  if (limit == endless) return limit;
  const Limit quotient = settled(limit / (limit < 0 ? most : least));
  return limit > 0 ? std::min(limit, quotient) : quotient;
}

Limit all_ones(Limit limit) {
  Limit ones = 0;
  while (ones < limit) ones = (2 * ones) + 1;
  return settled(ones);
}

Limit raised(Limit limit, uint32_t moves) {
  constexpr uint32_t exact_moves = 3;
  constexpr uint32_t short_moves = 5;
  constexpr auto ladder = std::to_array<Limit>({-1, 0, 1, 0xFF, 0xF'FFFF, INT32_MAX, UINT32_MAX, 0xFFF'FFFF'FFFF,
                                                Bounds::counter, INT64_MAX, Limit{1} << 63, UINT64_MAX, endless});
  if (moves < exact_moves) return limit;
  if (moves < short_moves && limit > 1 && limit < Bounds::counter_start) return all_ones(limit);
  return *std::ranges::lower_bound(ladder, limit);
}

Limit largest_magnitude(Bounds bounds) {
  return std::max(bounds.highest, -bounds.lowest);
}

Bounds no_larger_than(Bounds bounds) {
  return {-largest_magnitude(bounds), largest_magnitude(bounds)};
}

Bounds sums(Bounds left, Bounds right) {
  return {-plus(-left.lowest, -right.lowest), plus(left.highest, right.highest)};
}

Bounds products(Bounds left, Bounds right) {
  const auto [lowest, highest] = std::minmax({times(left.lowest, right.lowest), times(left.lowest, right.highest),
                                              times(left.highest, right.lowest), times(left.highest, right.highest)});
  return Bounds::between(lowest, highest);
}

// No primitive divides by zero.
Bounds quotients(Bounds dividend, Bounds divisor) {
  if (divisor.lowest < 0) return no_larger_than(dividend);
  const Limit least = std::max<Limit>(divisor.lowest, 1);
  const Limit most = std::max(least, divisor.highest);
  return {-divided(-dividend.lowest, least, most), divided(dividend.highest, least, most)};
}

Bounds remainders(Bounds dividend, Bounds divisor) {
  const Limit limit = std::max<Limit>(less_one(largest_magnitude(divisor)), 0);
  return both(either(dividend, Bounds::exactly(0)), {-limit, limit});
}

Bounds bitwise_results(core::Primitive primitive, Bounds left, Bounds right) {
  const auto masked_by = [](Bounds mask) { return mask.lowest >= 0 ? Bounds{0, mask.highest} : Bounds::any(); };
  const Bounds all = either(left, right);
  const Limit ones = all_ones(std::max(all.highest, all.lowest == -endless ? endless : -1 - all.lowest));
  const Bounds as_wide = Bounds::between(all.lowest < 0 ? -1 - ones : 0, ones);
  return primitive == core::Primitive::And ? both(as_wide, both(masked_by(left), masked_by(right))) : as_wide;
}

Bounds truths(bool may_hold, bool may_fail) {
  return {may_fail ? 0 : 1, may_hold ? 1 : 0};
}

Bounds orders(Bounds lesser, Bounds greater, bool is_strict) {
  const int gap = is_strict ? 1 : 0;
  return truths(lesser.lowest + gap <= greater.highest || lesser.lowest == -endless || greater.highest == endless,
                lesser.highest + gap > greater.lowest);
}

Bounds word_results(core::Primitive primitive, Bounds left, Bounds right) {
  const auto interval = [](Bounds bounds) {
    const Bounds word = both(bounds, Bounds::word());
    return Interval{static_cast<int64_t>(word.lowest), static_cast<int64_t>(word.highest)};
  };
  const Interval found = results(primitive, interval(left), interval(right));
  const Bounds bounds = Bounds::between(found.lowest, found.highest);
  return primitive == core::Primitive::ShiftRight ? both(bounds, either(left, Bounds{-1, 0})) : bounds;
}

}  // namespace

Bounds Bounds::between(Limit lowest, Limit highest) {
  return {-settled(-lowest), settled(highest)};
}

Bounds Bounds::below(bool is_strict) const {
  return {-endless, is_strict ? less_one(highest) : highest};
}

Bounds either(Bounds left, Bounds right) {
  return {std::min(left.lowest, right.lowest), std::max(left.highest, right.highest)};
}

Bounds both(Bounds left, Bounds right) {
  const Bounds common{std::max(left.lowest, right.lowest), std::min(left.highest, right.highest)};
  return common.is_empty() ? Bounds() : common;
}

Bounds widen(Bounds known, Bounds seen, uint32_t moves) {
  if (known.is_empty()) return seen;
  if (seen.highest > known.highest) known.highest = raised(seen.highest, moves);
  if (seen.lowest < known.lowest) known.lowest = -raised(-seen.lowest, moves);
  return known;
}

Bounds results(core::Primitive primitive, Bounds left, Bounds right) {
  using enum core::Primitive;
  if (left.is_empty() || right.is_empty()) return {};
  const bool are_natural = left.lowest >= 0 && right.lowest >= 0;
  switch (primitive) {
    case Add:
    case CheckedAdd: return sums(left, right);
    case Subtract:
    case CheckedSubtract: return sums(left, right.negated());
    case Multiply:
    case CheckedMultiply: return products(left, right);
    case Quotient: return quotients(left, right);
    case Remainder: return remainders(left, right);
    case UnsignedQuotient: return are_natural ? quotients(left, right) : Bounds::word();
    case UnsignedRemainder: return right.lowest >= 0 ? remainders({0, INT64_MAX}, right) : Bounds::word();
    case And:
    case Or:
    case Xor: return bitwise_results(primitive, left, right);
    case Less:
    case LessEqual: return orders(left, right, primitive == Less);
    case Greater:
    case GreaterEqual: return orders(right, left, primitive == Greater);
    case UnsignedLess: return are_natural ? orders(left, right, true) : truths(true, true);
    case Identical: return truths(!both(left, right).is_empty(), left != right || left.lowest != left.highest);
    case Not: return truths(left.has(0), left.has(1));
    case IsSmall: return truths(true, !left.fits_word());
    case Narrow:
    case Widen: return left;
    case Saturate: return left.fits_word() ? left : both(either(left, Bounds::exactly(0)), Bounds::word());
    case NoLarger: return both(left, no_larger_than(right));
    default: return word_results(primitive, left, right);
  }
}

}  // namespace xo::mir

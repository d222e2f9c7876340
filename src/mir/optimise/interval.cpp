#include "mir/optimise/interval.hpp"

#include <algorithm>
#include <bit>

#include "mir/optimise/arithmetic.hpp"

namespace xo::mir {
namespace {

using core::Primitive;

struct Extremes {
  Interval interval = Interval::empty();
  bool overflows = false;
};

std::optional<Primitive> checked_form(Primitive primitive) {
  using enum Primitive;
  if (primitive == Add || primitive == CheckedAdd) return CheckedAdd;
  if (primitive == Subtract || primitive == CheckedSubtract) return CheckedSubtract;
  return primitive == Multiply || primitive == CheckedMultiply ? std::optional(CheckedMultiply) : std::nullopt;
}

// For an operation that is monotonic in each operand. A result that overflows counts as the limit that it passed.
Extremes at_corners(Primitive primitive, Interval left, Interval right) {
  Extremes extremes;
  for (int64_t first : {left.lowest, left.highest}) {
    for (int64_t second : {right.lowest, right.highest}) {
      const std::optional<int64_t> exact = compute(primitive, first, second);
      const bool is_negative = primitive == Primitive::CheckedMultiply ? (first < 0) != (second < 0) : first < 0;
      const int64_t corner = exact.value_or(is_negative ? INT64_MIN : INT64_MAX);
      extremes = {either(extremes.interval, {corner, corner}), extremes.overflows || !exact};
    }
  }
  return extremes;
}

Interval remainders(Interval dividend, Interval divisor) {
  const int64_t largest = std::max({divisor.highest, int64_t{1}}) - 1;
  const int64_t limit = divisor.lowest < 0 ? std::max(largest, -(divisor.lowest + 1)) : largest;
  return {std::clamp<int64_t>(dividend.lowest, -limit, 0), std::clamp<int64_t>(dividend.highest, 0, limit)};
}

Interval bitwise_results(Primitive primitive, Interval left, Interval right) {
  const bool is_shift = right.lowest >= 0 && right.highest < 64;
  switch (primitive) {
    case Primitive::And:
      return both(left.lowest >= 0 ? Interval{0, left.highest} : Interval(),
                  right.lowest >= 0 ? Interval{0, right.highest} : Interval());
    case Primitive::Or:
    case Primitive::Xor:
      if (left.lowest < 0 || right.lowest < 0) return {};
      return {0, INT64_MAX >> (std::countl_zero(static_cast<uint64_t>(left.highest | right.highest)) - 1)};
    case Primitive::ShiftLeft:
      if (!is_shift || right.highest == 63) return {};
      return results(Primitive::Multiply, left, {int64_t{1} << right.lowest, int64_t{1} << right.highest});
    case Primitive::ShiftRight: return is_shift ? at_corners(primitive, left, right).interval : Interval();
    case Primitive::UnsignedShiftRight:
      if (is_shift && left.lowest >= 0) return at_corners(primitive, left, right).interval;
      return is_shift && right.lowest > 0 ? Interval{0, INT64_MAX >> (right.lowest - 1)} : Interval();
    default: return {};
  }
}

}  // namespace

Interval either(Interval left, Interval right) {
  if (left.is_empty() || right.is_empty()) return left.is_empty() ? right : left;
  return {std::min(left.lowest, right.lowest), std::max(left.highest, right.highest)};
}

Interval both(Interval left, Interval right) {
  return {std::max(left.lowest, right.lowest), std::min(left.highest, right.highest)};
}

std::optional<Interval> exact_results(Primitive primitive, Interval left, Interval right) {
  const std::optional<Primitive> checked = checked_form(primitive);
  if (!checked) return std::nullopt;
  const Extremes extremes = at_corners(*checked, left, right);
  return extremes.overflows ? std::nullopt : std::optional(extremes.interval);
}

Interval results(Primitive primitive, Interval left, Interval right) {
  if (left.is_empty() || right.is_empty()) return Interval::empty();
  const bool divides_naturals = left.lowest >= 0 && right.lowest > 0;
  switch (primitive) {
    case Primitive::Add:
    case Primitive::Subtract:
    case Primitive::Multiply: return exact_results(primitive, left, right).value_or(Interval());
    case Primitive::CheckedAdd:
    case Primitive::CheckedSubtract:
    case Primitive::CheckedMultiply: return at_corners(primitive, left, right).interval;
    case Primitive::Quotient: return right.lowest > 0 ? at_corners(primitive, left, right).interval : Interval();
    case Primitive::UnsignedQuotient:
      return divides_naturals ? at_corners(primitive, left, right).interval : Interval();
    case Primitive::Remainder: return remainders(left, right);
    case Primitive::UnsignedRemainder: return divides_naturals ? remainders(left, right) : Interval();
    case Primitive::LeadingZeros:
    case Primitive::TrailingZeros:
    case Primitive::CountOnes: return {0, 64};
    case Primitive::LoadByte: return {0, UINT8_MAX};
    case Primitive::BufferCapacity:
    case Primitive::BufferUsed:
    case Primitive::SlotsLength: return {0, UINT32_MAX};
    default: return bitwise_results(primitive, left, right);
  }
}

}  // namespace xo::mir

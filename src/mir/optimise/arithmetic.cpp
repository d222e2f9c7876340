#include "mir/optimise/arithmetic.hpp"

#include <bit>
#include <cmath>

namespace xo::mir {
namespace {

using core::Primitive;

std::optional<int64_t> bits_of(double value) {
  if (std::isnan(value)) return std::nullopt;
  return std::bit_cast<int64_t>(value);
}

std::optional<int64_t> compute_float(Primitive primitive, double left, double right) {
  switch (primitive) {
    case Primitive::FloatAdd: return bits_of(left + right);
    case Primitive::FloatSubtract: return bits_of(left - right);
    case Primitive::FloatMultiply: return bits_of(left * right);
    case Primitive::FloatDivide: return bits_of(left / right);
    case Primitive::FloatLess: return left < right;
    case Primitive::FloatLessEqual: return left <= right;
    case Primitive::FloatGreater: return left > right;
    case Primitive::FloatGreaterEqual: return left >= right;
    case Primitive::FloatNegate: return bits_of(-left);
    case Primitive::FloatAbsolute: return bits_of(std::fabs(left));
    case Primitive::SquareRoot: return bits_of(std::sqrt(left));
    case Primitive::Floor: return bits_of(std::floor(left));
    case Primitive::Ceiling: return bits_of(std::ceil(left));
    case Primitive::Truncate: return bits_of(std::trunc(left));
    case Primitive::FloatToInt:
      return std::fabs(left) < 0x1p63 ? std::optional(static_cast<int64_t>(left)) : std::nullopt;
    default: return std::nullopt;
  }
}

std::optional<uint64_t> compute_unsigned(Primitive primitive, uint64_t left, uint64_t right) {
  switch (primitive) {
    case Primitive::Add: return left + right;
    case Primitive::Subtract: return left - right;
    case Primitive::Multiply: return left * right;
    case Primitive::UnsignedMultiplyHigh: return static_cast<uint64_t>(__uint128_t{left} * right >> 64);
    case Primitive::UnsignedQuotient: return right == 0 ? std::nullopt : std::optional(left / right);
    case Primitive::UnsignedRemainder: return right == 0 ? std::nullopt : std::optional(left % right);
    case Primitive::And: return left & right;
    case Primitive::Or: return left | right;
    case Primitive::Xor: return left ^ right;
    case Primitive::ShiftLeft: return left << (right % 64);
    case Primitive::UnsignedShiftRight: return left >> (right % 64);
    case Primitive::RotateLeft: return std::rotl(left, static_cast<int>(right % 64));
    case Primitive::LeadingZeros: return std::countl_zero(left);
    case Primitive::TrailingZeros: return std::countr_zero(left);
    case Primitive::CountOnes: return std::popcount(left);
    case Primitive::UnsignedLess: return left < right;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<int64_t> compute(Primitive primitive, int64_t left, int64_t right) {
  int64_t exact = 0;
  auto unless = [&](bool overflows) { return overflows ? std::nullopt : std::optional(exact); };
  bool can_divide = right != 0 && (right != -1 || left != INT64_MIN);
  switch (primitive) {
    case Primitive::CheckedAdd: return unless(__builtin_add_overflow(left, right, &exact));
    case Primitive::CheckedSubtract: return unless(__builtin_sub_overflow(left, right, &exact));
    case Primitive::CheckedMultiply: return unless(__builtin_mul_overflow(left, right, &exact));
    case Primitive::Quotient: return can_divide ? std::optional(left / right) : std::nullopt;
    case Primitive::Remainder: return can_divide ? std::optional(left % right) : std::nullopt;
    case Primitive::ShiftRight: return left >> (right & 63);
    case Primitive::Less: return left < right;
    case Primitive::LessEqual: return left <= right;
    case Primitive::Greater: return left > right;
    case Primitive::GreaterEqual: return left >= right;
    case Primitive::Not: return left == 0;
    case Primitive::IntToFloat: return bits_of(static_cast<double>(left));
    case Primitive::Widen:
    case Primitive::BoolToWord:
    case Primitive::FloatToBits:
    case Primitive::FloatFromBits: return left;
    default: break;
  }
  if (std::optional<uint64_t> bits = compute_unsigned(primitive, left, right)) return static_cast<int64_t>(*bits);
  return compute_float(primitive, std::bit_cast<double>(left), std::bit_cast<double>(right));
}

}  // namespace xo::mir

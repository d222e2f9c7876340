// In a pattern, `$a` is an operand, `$A` one that needs no brackets, and `$l` the low 32 bits of the first. A name
// after `$i` is of integers.js, after `$w` of words.js, after `$v` of compare.js and after `$x` of failures.js. One
// that starts with a space is compound.
#include "source-backend/js/program.hpp"

namespace xo::source::js {
namespace {

std::string_view pattern_to_convert(TypeId from, TypeId to, bool ints_grow) {
  if (to == core::f32_type) return "$wfround($A)";
  if (to == core::u64_type || to == core::address_type) return "$iunsigned($A)";
  const bool may_be_large =
      from == core::u64_type || from == core::address_type || (from == core::int_type && ints_grow);
  if (core::format_of(to).bits == 64) return may_be_large ? "$iwrap($A)" : "$a";
  if (to == core::u32_type) return " $l >>> 0";
  if (to == core::i32_type) return " $l | 0";
  if (core::format_of(to).is_signed) return to == core::i8_type ? " ($l << 24) >> 24" : " ($l << 16) >> 16";
  return to == core::u8_type ? " $l & 255" : " $l & 65535";
}

// It is `===` for all but these.
std::string_view pattern_of_equal(TypeId type) {
  if (core::is_floating(type)) return "$vsame($A, $B)";
  const bool is_plain = core::is_number(type) || type == core::string_type || type == core::bool_type;
  return is_plain ? " $a === $b" : "$vequal($A, $B)";
}

}  // namespace

std::string_view pattern_of(const core::Program& core, const Routine& routine, const Node& primitive) {
  using enum Primitive;
  const TypeId operand = primitive.children.empty() ? core::nil_type : routine[primitive.children[0]].type;
  switch (primitive.primitive()) {
    case Add: return operand == core::int_type && core.ints_grow ? "$iadd($A, $B)" : "$wadd($A, $B)";
    case Subtract: return "$wsubtract($A, $B)";
    case Multiply: return "$wmultiply($A, $B)";
    case UnsignedMultiplyHigh: return "$wunsigned_multiply_high($A, $B)";
    case CheckedAdd: return "$iadd($A, $B, $C)";
    case CheckedSubtract: return "$isubtract($A, $B, $C)";
    case CheckedMultiply: return "$imultiply($A, $B, $C)";
    case Quotient: return "$idivide($A, $B)";
    case Remainder: return "$iremainder($A, $B)";
    case UnsignedQuotient: return "$wunsigned_quotient($A, $B)";
    case UnsignedRemainder: return "$wunsigned_remainder($A, $B)";
    case And: return "$iand($A, $B)";
    case Or: return "$ior($A, $B)";
    case Xor: return "$ixor($A, $B)";
    case ShiftLeft: return "$wshift_left($A, $B)";
    case ShiftRight: return "$wshift_right($A, $B)";
    case UnsignedShiftRight: return "$wunsigned_shift_right($A, $B)";
    case RotateLeft: return "$wrotate_left($A, $B)";
    case LeadingZeros: return "$wleading_zeros($A)";
    case TrailingZeros: return "$wtrailing_zeros($A)";
    case CountOnes: return "$wcount_ones($A)";
    case Less:
    case FloatLess: return " $a < $b";
    case LessEqual:
    case FloatLessEqual: return " $a <= $b";
    case Greater:
    case FloatGreater: return " $a > $b";
    case GreaterEqual:
    case FloatGreaterEqual: return " $a >= $b";
    case UnsignedLess: return "$wunsigned_less($A, $B)";
    case Narrow:
    case Widen: return pattern_to_convert(operand, primitive.type, core.ints_grow);
    case Not: return "!$a";
    case BoolToWord: return " +$a";
    case Identical: return " $a === $b";
    case Equal: return pattern_of_equal(operand);
    case FloatAdd: return " $a + $b";
    case FloatSubtract: return " $a - $b";
    case FloatMultiply: return " $a * $b";
    case FloatDivide: return " $a / $b";
    case FloatNegate: return " -$a";
    case FloatAbsolute: return "$wabs($A)";
    case SquareRoot: return "$wsqrt($A)";
    case Floor: return "$wfloor($A)";
    case Ceiling: return "$wceil($A)";
    case Truncate: return "$wtrunc($A)";
    case IntToFloat: return "$wint_to_float($A)";
    case FloatToInt: return "$wfloat_to_int($A)";
    case FloatToBits: return "$wfloat_to_bits($A)";
    case FloatFromBits: return "$wfloat_from_bits($A)";
    case SlotsNew: return "$wslots_new($A)";
    case SlotsLength: return "$a.length";
    case SlotsGet:
    case SlotsTake: return "$a[$B]";
    case SlotsSet:
    case SlotsFill: return " void ($a[$B] = $C)";
    case SlotsSplice: return "$wslots_splice($A, $B, $C, $D)";
    case IsSmall: return "$iis_small($A)";
    case Saturate: return "$isaturate($A)";
    case Trap: return "$xtrap()";
    // A literal that no Word holds, and a value that is to be looked at. They have code of their own.
    case Pack: return routine[primitive.children[0]].op == Op::Construct ? "$a" : "";
    case View:
    case Reflect: return "$a";
    default: return "";
  }
}

}  // namespace xo::source::js

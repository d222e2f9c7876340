#include "core/integers.hpp"

#include <cstring>
#include <string>

namespace xo::core {

std::optional<Hook> general_form(Primitive primitive) {
  using enum Primitive;
  switch (primitive) {
    case Add:
    case CheckedAdd: return Hook::AddInts;
    case CheckedSubtract: return Hook::SubtractInts;
    case CheckedMultiply: return Hook::MultiplyInts;
    case Quotient: return Hook::IntQuotient;
    case Remainder: return Hook::IntRemainder;
    case And: return Hook::AndInts;
    case Or: return Hook::OrInts;
    case Xor: return Hook::XorInts;
    case Less:
    case LessEqual:
    case Greater:
    case GreaterEqual:
    case Identical: return Hook::CompareInts;
    case Saturate: return Hook::SaturateInt;
    case IsSmall: return Hook::IntIsSmall;
    case Widen: return Hook::IntLowBits;
    case Narrow: return Hook::IntFromWord;
    default: return std::nullopt;
  }
}

NodeId large_int(Builder& builder, Program& program, std::string_view magnitude, bool is_negative) {
  const TypeId integer = program.result_of(Hook::SplitInt);
  const TypeId digits_type = program.types.variants(integer)[0].fields[digits_field];
  uint64_t first = 0;
  std::memcpy(&first, magnitude.data(), sizeof first);
  const uint64_t label = (magnitude.size() / sizeof first * 2) + (is_negative ? 1 : 0);
  std::string content(reinterpret_cast<const char*>(&label), sizeof label);
  content += magnitude;
  const NodeId digits = label == 2 ? builder.construct(digits_type, unsigned_variant, {})
                                   : builder.construct(digits_type, big_variant, {builder.bytes(content)});
  const NodeId low = builder.word(static_cast<int64_t>(is_negative ? 0 - first : first));
  return builder.primitive(Primitive::Pack, int_type, {builder.construct(integer, 0, {low, digits})});
}

}  // namespace xo::core

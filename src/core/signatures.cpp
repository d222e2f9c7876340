#include "core/signatures.hpp"

#include <algorithm>

namespace xo::core {
namespace {

class SignatureMatcher {
 public:
  SignatureMatcher(const Types& types, const Representation& represent) : types_(types), represent_(represent) {}

  bool matches(std::span<const Operand> expected, std::span<const TypeId> found) {
    rest_ = found;
    return std::ranges::all_of(expected, [&](Operand operand) { return take(operand); }) && rest_.empty();
  }

 private:
  bool take(Operand operand) {
    const TypeId next = rest_.empty() ? TypeId() : rest_[0];
    switch (operand) {
      case Operand::Nil: return take(nil_type);
      case Operand::Bool: return take(bool_type);
      case Operand::Word: return take(word_type);
      case Operand::Float: return take(float_type);
      case Operand::String: return take(string_type);
      // An External is a buffer where references are counted, and elsewhere the code that relies on that is dead.
      case Operand::Buffer:
      case Operand::OwnedBuffer: return take(next && types_[next].kind == TypeKind::External ? next : buffer_type);
      case Operand::Integer: return is_number(next) && !is_floating(next) && take_same(next);
      case Operand::Real: return is_floating(next) && take_same(next);
      case Operand::Same: return next && take_same(next);
      case Operand::Row:
      case Operand::OwnedRow: return next && types_[next].kind == TypeKind::Slots && take_same(next);
      case Operand::Thunk: return next && types_[next].kind == TypeKind::Function && take_same(next);
      case Operand::Element:
      case Operand::OwnedElement: return take(types_[same_].arguments[0]);
      case Operand::Place: return take(next == address_type || next == u32_type ? next : word_type);
      case Operand::Number: return is_number(next) && take(next);
      case Operand::Any: return next && take(next);
    }
    std::unreachable();
  }

  bool take_same(TypeId next) {
    if (!same_) same_ = next;
    return take(same_);
  }

  bool take(TypeId type) {
    const TypeList parts = represent_(type);
    if (parts.size() > rest_.size() || !std::ranges::equal(parts, rest_.first(parts.size()))) return false;
    rest_ = rest_.subspan(parts.size());
    return true;
  }

  const Types& types_;
  const Representation& represent_;
  std::span<const TypeId> rest_;
  TypeId same_;
};

}  // namespace

bool fits_signature(const Types& types, Primitive primitive, std::span<const TypeId> operands,
                    std::span<const TypeId> results, const Representation& represent) {
  const PrimitiveInfo& info = info_of(primitive);
  SignatureMatcher matcher(types, represent);
  return matcher.matches(std::span(info.operands).first(info.operand_count), operands) &&
         matcher.matches({&info.result, 1}, results);
}

}  // namespace xo::core

// In `.xo`, a literal or an operator fixes only the kind of a number. Its width is up to the rest of the function.
#include <array>
#include <utility>

#include "check/infer/inference.hpp"

namespace xo::check {

TypeId Inference::number(Numeric numeric) {
  if (!state_.is_xo()) return simple(numeric == Numeric::Floating ? prelude::float_type : prelude::int_type);
  return numbers_.emplace_back(types_.number(numeric));
}

TypeId Inference::infer_conversion(Conversion conversion) {
  return types_.function(std::array{number(Numeric::Any), simple(conversion.target)});
}

void Inference::settle_numbers() {
  for (const TypeId number : std::exchange(numbers_, {})) {
    const TypeId type = types_.resolve(number);
    if (types_.kind(type) != TypeKind::Variable) continue;
    if (types_.role(type) == Role::Pinned) {
      module_numbers_.push_back(type);
    } else {
      types_.unify(type, simple(types_.definition(type)));
    }
  }
}

void Inference::settle_module_numbers() {
  for (const TypeId number : module_numbers_) {
    const TypeId type = types_.resolve(number);
    if (types_.kind(type) == TypeKind::Variable) types_.unify(type, simple(types_.definition(type)));
  }
}

}  // namespace xo::check

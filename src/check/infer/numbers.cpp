#include "check/infer/numbers.hpp"

#include <utility>

namespace xo::check {

TypeId Numbers::fresh(Numeric numeric) {
  if (!state_.is_xo()) return state_.simple(numeric == Numeric::Floating ? prelude::float_type : prelude::int_type);
  return numbers_.emplace_back(state_.types.number(numeric));
}

void Numbers::settle_group() {
  for (const TypeId number : std::exchange(numbers_, {})) {
    const TypeId type = state_.types.resolve(number);
    if (state_.types.kind(type) != TypeKind::Variable) continue;
    if (state_.types.role(type) == Role::Pinned) {
      module_numbers_.push_back(type);
    } else {
      state_.types.unify(type, state_.simple(state_.types.definition(type)));
    }
  }
}

void Numbers::settle_module() {
  for (const TypeId number : module_numbers_) {
    const TypeId type = state_.types.resolve(number);
    if (state_.types.kind(type) == TypeKind::Variable)
      state_.types.unify(type, state_.simple(state_.types.definition(type)));
  }
}

}  // namespace xo::check

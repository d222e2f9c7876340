// The types of the binary operators.
#pragma once

#include <functional>

#include "check/module_state.hpp"

namespace xo::check {

struct Operand {
  TypeId type;
  Span span;
};

// Checks the operands, and gives the type of the result. `number` makes the type that numeric operands share.
TypeId apply_operator(ModuleState& state, const ast::Operation& operation, Operand left, Operand right,
                      const std::function<TypeId(Numeric)>& number);

}  // namespace xo::check

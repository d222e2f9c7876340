// The types of the binary operators.
#pragma once

#include "check/infer/numbers.hpp"

namespace xo::check {

struct Operand {
  TypeId type;
  Span span;
};

// Checks the operands, and gives the type of the result.
TypeId apply_operator(ModuleState& state, const ast::Operation& operation, Operand left, Operand right,
                      Numbers& numbers);

}  // namespace xo::check

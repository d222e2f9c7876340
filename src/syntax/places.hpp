// The targets of assignments.
#pragma once

#include "syntax/ast.hpp"

namespace xo::ast {

// The record or the tuple of which an expression is a part, or none.
inline ExprId container_of(const Module& module, ExprId expr) {
  if (const auto* access = std::get_if<FieldAccess>(&module.exprs[expr].node)) return access->subject;
  const auto* element = std::get_if<TupleIndex>(&module.exprs[expr].node);
  return element == nullptr ? ExprId() : element->tuple;
}

// What an assignment stores into: `rocks[i]` for `rocks[i].place.y`.
inline ExprId root_of(const Module& module, ExprId target) {
  while (const ExprId outer = container_of(module, target)) target = outer;
  return target;
}

}  // namespace xo::ast

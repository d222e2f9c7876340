// Tuples, lists and bit arrays, and taking an element by its position.
#pragma once

#include "check/module_state.hpp"

namespace xo::check {

class Expressions;

class Collections {
 public:
  Collections(ModuleState& state, Expressions& expressions) : state_(state), expressions_(expressions) {}

  TypeId infer(const ast::Tuple& tuple);
  TypeId infer(const ast::List& list);
  TypeId infer(const ast::BitArray& bits);
  TypeId infer(ast::ExprId id, const ast::TupleIndex& index);
  TypeId infer(const ast::Index& index);

 private:
  ModuleState& state_;
  Expressions& expressions_;
};

}  // namespace xo::check

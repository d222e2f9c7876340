// Field access and record update, which variant inference makes possible for a type of several variants.
#pragma once

#include <optional>

#include "check/infer/scope.hpp"

namespace xo::check {

class Expressions;

class Records {
 public:
  Records(ModuleState& state, Scope& scope, Expressions& expressions)
      : state_(state), scope_(scope), expressions_(expressions) {}

  TypeId infer(ast::ExprId id, const ast::FieldAccess& access);
  TypeId infer(ast::ExprId id, const ast::RecordUpdate& update);

 private:
  std::optional<Constructor> updated_constructor(ast::ExprId expr);
  bool check_updated_record(ast::ExprId record, Constructor constructor);
  void check_kept_field(ast::ExprId record, const Field& field, TypeId wanted);

  ModuleState& state_;
  Scope& scope_;
  Expressions& expressions_;
};

}  // namespace xo::check

// Loops and early exits, which only `.xo` has.
#pragma once

#include <string_view>

#include "check/infer/branches.hpp"

namespace xo::check {

class Control {
 public:
  Control(ModuleState& state, Scope& scope, Numbers& numbers, Patterns& patterns, Branches& branches,
          Expressions& expressions)
      : state_(state),
        scope_(scope),
        numbers_(numbers),
        patterns_(patterns),
        branches_(branches),
        expressions_(expressions) {}

  TypeId infer(const ast::Loop& loop);
  TypeId infer(const ast::For& loop);
  TypeId infer_break(ast::ExprId id);
  TypeId infer_continue(ast::ExprId id);
  TypeId infer(ast::ExprId id, const ast::Return& exit);
  TypeId infer(ast::ExprId id, const ast::Try& attempt);

 private:
  bool infer_loop_body(ast::ExprId body);
  void check_in_loop(ast::ExprId id, std::string_view keyword);
  Diagnostic* leave_function(ast::ExprId id, std::string_view form, TypeId value, Span span);

  ModuleState& state_;
  Scope& scope_;
  Numbers& numbers_;
  Patterns& patterns_;
  Branches& branches_;
  Expressions& expressions_;
};

}  // namespace xo::check

// Gives each form of expression to the part of inference that knows it, which comes back here for those inside it.
//
// The order in which they are inferred is the official compiler's, because a field access needs the type of its record
// to be known by then.
#pragma once

#include <span>

#include "check/infer/collections.hpp"
#include "check/infer/control.hpp"
#include "check/infer/names.hpp"
#include "check/infer/records.hpp"
#include "check/infer/segments.hpp"
#include "check/infer/statements.hpp"

namespace xo::check {

class Expressions {
 public:
  Expressions(ModuleState& state, Scope& scope, Numbers& numbers, Generaliser& generaliser, ConstraintSolver& solver);

  // Records the type, and gives it.
  TypeId infer(ast::ExprId id);
  // What the expression binds ends with it.
  TypeId infer_scoped(ast::ExprId expr);
  // Gives the error if it has another type.
  Diagnostic* expect(ast::ExprId expr, DefinitionId type);
  // What follows `as`, if anything does.
  void infer_message(ast::ExprId message);
  // Gives the type of the segment's value.
  TypeId infer_segment_options(ast::SegmentId id, SegmentPlace place);
  TypeId infer_statements(std::span<const ast::ExprId> statements) { return statements_.infer_all(statements); }
  void infer_function(const ast::Function& function, std::span<const TypeId> signature) {
    closures_.infer_function(function.parameters, signature, function.body, function.result);
  }

 private:
  TypeId infer_unary(const ast::Unary& unary);
  TypeId infer_operators(const ast::Operators& run);
  TypeId infer_echo(ast::ExprId id, const ast::Echo& echo);
  TypeId infer_failure(ast::ExprId message);
  TypeId infer_assert(const ast::Assert& assertion);

  ModuleState& state_;
  Scope& scope_;
  Numbers& numbers_;
  Guesses guesses_;
  Names names_;
  Collections collections_;
  Records records_;
  Patterns patterns_;
  Closures closures_;
  Calls calls_;
  LocalFunctions local_functions_;
  Statements statements_;
  Branches branches_;
  Control control_;
};

}  // namespace xo::check

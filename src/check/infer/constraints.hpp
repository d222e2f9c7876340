// Finds an `impl` for each use of a trait, once the types of a recursive group are known.
//
//   fn twice(items) { show([items]) }       Show(List(a)) has an impl, which asks for Show(a)
//                                           a is generic, so `twice` asks its own callers for that
#pragma once

#include <vector>

#include "check/infer/dependencies.hpp"

namespace xo::check {

class ConstraintSolver {
 public:
  explicit ConstraintSolver(ModuleState& state) : state_(state), types_(state.types) {}

  void begin_group(const Group& group) { group_ = &group; }
  // Says which function or constant the uses that follow are in; neither for a statement.
  void begin_item(const Reference& user) { user_ = user; }
  // Notes a mention of a function or a constant.
  void note_use(ast::ExprId expr);
  // For a group that has been generalised.
  void settle_group();
  // Settles what depends on the types of module variables, and gives the impls that each group leads to.
  std::vector<ImplUse> settle_module();

 private:
  struct Use {
    ast::ExprId expr;
    Reference user;
    const Group* group;
    // How many of the constraints of what it mentions have been dealt with.
    size_t settled = 0;
  };

  std::vector<Constraint>* constraints_of(const Reference& reference);
  TypeId type_of(const Reference& reference) const;
  bool settle(Use& use);
  void solve(const Use& use, Constraint whole);
  void solve_for_variable(const Use& use, Constraint wanted, Constraint whole);
  Diagnostic& report_missing(const Use& use, Constraint wanted, Constraint whole);

  ModuleState& state_;
  Types& types_;
  const Group* group_ = nullptr;
  Reference user_;
  std::vector<Use> uses_;
  std::vector<std::pair<Use, Constraint>> postponed_;
  std::vector<ImplUse> impl_uses_;
  bool is_module_settled_ = false;
};

}  // namespace xo::check

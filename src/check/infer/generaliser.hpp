// Makes a recursive group generic, and checks the uses that were inferred before their types were.
//
// Within the group, a function is generic only in the variables that its annotations name; and within its own body,
// not even in those.
#pragma once

#include <utility>
#include <vector>

#include "check/infer/dependencies.hpp"

namespace xo::check {

// A use of a local whose type has released variables.
struct GenericUse {
  LocalId local;
  ast::ExprId expr;
  std::vector<Instance> instances;
};

class Generaliser {
 public:
  explicit Generaliser(ModuleState& state) : state_(state) {}

  // A use of a function of the current group, whose type may still change.
  void note_early_use(FunctionId function, ast::ExprId expr) { early_uses_.push_back({function, expr}); }
  void note_generic_use(GenericUse use) { generic_uses_.push_back(std::move(use)); }
  // `let name = fn(..) { .. }`, which alone among locals may be used at several types.
  void note_named_lambda(LocalId local) { named_lambdas_.push_back(local); }
  void generalise(const Group& group);

 private:
  struct EarlyUse {
    FunctionId function;
    ast::ExprId expr;
  };

  void settle_early_uses();
  void settle_generic_uses();

  ModuleState& state_;
  std::vector<EarlyUse> early_uses_;
  std::vector<GenericUse> generic_uses_;
  std::vector<LocalId> named_lambdas_;
};

}  // namespace xo::check

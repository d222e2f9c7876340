// In `.xo`, a literal or an operator fixes only the kind of a number. Its width is up to the rest of the function.
#pragma once

#include <vector>

#include "check/module_state.hpp"

namespace xo::check {

class Numbers {
 public:
  explicit Numbers(ModuleState& state) : state_(state) {}

  // Outside `.xo`, the type is Int or Float itself.
  TypeId fresh(Numeric numeric);
  // Each makes an Int or a Float of what nothing has fixed.
  void settle_group();
  void settle_module();

 private:
  ModuleState& state_;
  std::vector<TypeId> numbers_;
  // Those in the types of module variables, which any function may yet fix.
  std::vector<TypeId> module_numbers_;
};

}  // namespace xo::check

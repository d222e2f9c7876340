// The order of inference: whatever a declaration or a top-level statement mentions comes before it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "check/module_state.hpp"

namespace xo::check {

// Declarations that mention each other, by their indices in the syntax tree. They are inferred in this order.
struct Group {
  std::vector<uint32_t> constants;
  // Each is one statement, or a `use` and all after it.
  std::vector<std::span<const ast::ExprId>> statements;
  std::vector<uint32_t> functions;
  // The places of the earlier groups that it mentions.
  std::vector<uint32_t> mentions;
};

// Declares the module's variables. Reports constants that need themselves, and variables needed before they are bound.
std::vector<Group> inference_order(ModuleState& state);

// Which `impl` a call leads to is known only after inference.
struct ImplUse {
  const Group* group;
  ImplId impl;
};
// Reports the statements that need a variable before it is bound by way of these.
void check_impl_order(ModuleState& state, std::span<const Group> groups, std::span<const ImplUse> uses);

}  // namespace xo::check

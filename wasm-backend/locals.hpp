#pragma once

#include <vector>

#include "mir/flow.hpp"
#include "wasm-backend/opcodes.hpp"

namespace xo::wasm {

ValueType value_type_of(mir::TypeId slot);

struct Locals {
  // The function's parameters come first.
  std::vector<ValueType> types;
  Table<mir::LocalId, uint32_t> indices;
};

// No result of an instruction shares a wasm local with one of its operands.
Locals assign_locals(const mir::Function& function, const mir::Flow& flow);

}  // namespace xo::wasm

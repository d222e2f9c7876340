#pragma once

#include <functional>
#include <vector>

#include "mir/analysis/flow.hpp"
#include "wasm-backend/opcodes.hpp"

namespace xo::wasm {

using TypeOfSlot = std::function<ValueType(mir::TypeId)>;

struct Locals {
  // The function's parameters come first.
  std::vector<ValueType> types;
  Table<mir::LocalId, uint32_t> indices;
};

// No result of an instruction shares a wasm local with one of its operands.
Locals assign_locals(const mir::Function& function, const mir::Flow& flow, const TypeOfSlot& type_of, bool shares);

}  // namespace xo::wasm

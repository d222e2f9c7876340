#pragma once

#include <functional>
#include <span>

#include "core/ir.hpp"

namespace xo::core {

// A function of its own for a part of another. `rewrite` may change each node, before its children are copied.
Function extract(const Function& source, FunctionInfo info, std::span<const VariableId> parameters, TypeId result,
                 NodeId body, const std::function<void(Node&)>& rewrite);

}  // namespace xo::core

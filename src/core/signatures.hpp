// Checks a use of a primitive against its signature, for the verifiers of Core and MIR.
#pragma once

#include <functional>
#include <span>

#include "core/primitives.hpp"
#include "core/types.hpp"

namespace xo::core {

// The types of the operands that stand for one value of a type.
using Representation = std::function<TypeList(TypeId)>;

bool fits_signature(const Types& types, Primitive primitive, std::span<const TypeId> operands,
                    std::span<const TypeId> results, const Representation& represent);

}  // namespace xo::core

// Some steps of a failure matter only to a program that handles failures, or that looks into them. Each is a primitive,
// which becomes a call once the program is seen to reach a certain function, and otherwise nothing.
#pragma once

#include <optional>

#include "core/ir.hpp"

namespace xo::core {

// The function that the primitive waits for; none if it is not deferred.
std::optional<Hook> trigger_of(Primitive primitive);

// The calls that it adds are of generic functions.
void expand_deferred(Program& program, Symbols& symbols, Function& function, NodeId deferred);

}  // namespace xo::core

// The boundary with a host that is written in the language that the program is emitted in. The back end converts the
// values, so this only decides what may cross, and lets each function type have closures of the host's.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "core/ir.hpp"

namespace xo::core {

// The name of such a closure, whose one field is the host's function. Its code is an import from `support_module`.
inline constexpr std::string_view host_closure = "host";

using RequestInstance = std::function<FunctionId(FunctionId generic)>;

// Whether the host sees a value's parts. Otherwise it only holds the value.
bool shows_parts(const Types& types, TypeId type);

// Leaves out the exports that cannot cross, with a warning.
void offer_directly(Context& context, Program& program, const RequestInstance& request);

Function import_directly(Context& context, Program& program, Function import, const RequestInstance& request);

}  // namespace xo::core

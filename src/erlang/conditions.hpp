// The conditions of `-if`.
#pragma once

#include <cstdint>
#include <optional>

#include "erlang/ast.hpp"

namespace xo::erlang {

// Nothing unless it is made of small integers, `true`, `false` and operators. Those two are 1 and 0.
std::optional<int64_t> evaluate(const Expr& expr);

}  // namespace xo::erlang

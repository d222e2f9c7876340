// Matches the arguments of a call or a pattern with the parameters that they fill.
#pragma once

#include <optional>
#include <span>

#include "check/module_state.hpp"

namespace xo::check {

struct Supplied {
  ast::Name label;
  Span span;
  // As in an ArgumentOrder.
  uint32_t index = 0;
};

// What lets arguments be left out: a pattern's `..`, or a record update.
enum class Omission : uint8_t { None, Spread, Update };

struct Arrangement {
  // The call or the pattern.
  Span span;
  // The name of the function or the constructor, if it is a declared one.
  Symbol name;
  size_t arity = 0;
  // One for each parameter; empty for a function value, which has lost its labels.
  std::span<const Symbol> labels;
  Omission omission = Omission::None;
};

// Labelled arguments go to their parameters, and the others fill the gaps from the left. Reports a failure.
std::optional<ArgumentOrder> arrange(ModuleState& state, const Arrangement& wanted, std::span<const Supplied> supplied);

}  // namespace xo::check

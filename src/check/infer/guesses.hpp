// Infers an expression ahead of its turn, only to learn its type.
#pragma once

#include <utility>

#include "check/module_state.hpp"

namespace xo::check {

class Guesses {
 public:
  explicit Guesses(ModuleState& state) : state_(state) {}

  bool is_guessing() const { return is_guessing_; }

  // Drops what `infer` reports. Guesses do not nest, or time would be exponential.
  TypeId guess(const auto& infer) {
    Types& types = state_.types;
    if (is_guessing_) return types.variable();
    const size_t diagnostics = state_.diagnostics.size();
    const size_t errors = state_.error_count;
    is_guessing_ = true;
    types.begin_trial();
    const TypeId type = infer();
    is_guessing_ = false;
    state_.diagnostics.resize(diagnostics);
    const bool is_sound = std::exchange(state_.error_count, errors) == errors;
    types.end_trial(is_sound);
    return is_sound ? type : types.variable();
  }

 private:
  ModuleState& state_;
  bool is_guessing_ = false;
};

}  // namespace xo::check

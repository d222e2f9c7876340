// Lowers bit array expressions and patterns to calls of the runtime.
#pragma once

#include "core/lower/pattern_steps.hpp"

namespace xo::core {

NodeId build_bit_array(FunctionLowering& lowering, const ast::BitArray& array);

void match_bit_array(PatternSteps& steps, VariableId subject, const ast::BitArray& pattern);

// A number of bits: a part known now, plus perhaps a part known only at run time.
struct BitCount {
  int64_t fixed = 0;
  VariableId varying;

  NodeId node(Builder& builder) const;
  // Appends to `steps` what computes the sum.
  void add(Builder& builder, NodeList& steps, BitCount other);
};

}  // namespace xo::core

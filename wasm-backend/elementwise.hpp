// Finds the loops that do the same to each element of some rows, and so can take several at a time.
#pragma once

#include <optional>
#include <vector>

#include "mir/analysis/flow.hpp"
#include "wasm-backend/opcodes.hpp"

namespace xo::wasm {

struct ElementwiseLoop {
  // A turn is whole, and is followed by another, while the index is at least `margin` below each bound.
  struct Limit {
    mir::Value bound;
    int64_t margin;
  };
  // The element is at `row + offset + index * lane_size`.
  struct Access {
    mir::Value row;
    uint32_t offset;
    bool is_store;
  };
  // A load, a store or arithmetic, on vectors. Without an opcode the result is the operand.
  struct Step {
    std::optional<Opcode> opcode;
    mir::Value result;
    mir::ValueList operands;
    std::optional<Access> access;
  };

  // It goes up by one.
  mir::Value index;
  int64_t lane_size = 0;
  std::vector<Limit> limits;
  std::vector<Step> steps;
  // The operands of steps that are the same in every turn.
  std::vector<mir::Value> splats;
};

std::optional<ElementwiseLoop> as_elementwise(const mir::Program& program, const mir::Function& function,
                                              const mir::Loops& loops, mir::BlockId header);

}  // namespace xo::wasm

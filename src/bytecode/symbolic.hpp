// Instructions before they are bytes, and the stages that handle them. These are never short or combined forms.
#pragma once

#include <array>
#include <vector>

#include "bytecode/terms.hpp"

namespace xo::bytecode {

class Compiler;

using BlockId = Id<struct BlockTag>;

struct Instruction {
  Opcode opcode;
  // A target is a block.
  std::array<Word, most_operands> operands{};
  // Set for a safepoint.
  ShapeId stack;
  uint32_t line = 0;
  // Once the blocks are laid out: the one that starts here, if anything jumps to it.
  BlockId label;

  // Null if it has none.
  Word* target() {
    const std::span kinds = form_of(opcode).operands.all();
    return !kinds.empty() && is_target(kinds.back()) ? &operands[kinds.size() - 1] : nullptr;
  }
};

// A block is entered only at its start. It can jump out anywhere, and never runs past its end. The first is the entry.
using Block = std::vector<Instruction>;
using Blocks = Table<BlockId, Block>;

Blocks translate(Compiler& compiler, const Body& body);
std::vector<Instruction> lay_out(Blocks blocks);
void encode(const std::vector<Instruction>& instructions, RoutineId routine, Image& image);

}  // namespace xo::bytecode

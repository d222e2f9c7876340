// Appends instructions to blocks, and keeps track of the stack that they will see.
//
// A variable is pushed where it is bound, and stays until paths meet. There the stack is cut back to what all of them
// share, which is exactly what was bound on each. So the stacks of a routine form a tree.
#pragma once

#include <span>
#include <vector>

#include "bytecode/image_builder.hpp"
#include "bytecode/symbolic.hpp"

namespace xo::bytecode {

// A slot, and so the whole stack of which it is the top.
using SlotId = Id<struct SlotTag>;

// A place that paths lead to.
struct Meeting {
  // A block that is filled once it is known how much its path must pop.
  struct Edge {
    BlockId block;
    SlotId stack;
  };
  std::vector<Edge> edges;
  // How many slots each path brings on top of its stack.
  size_t parameter_count = 0;
  // These are set once it is entered. After that only loops arrive.
  BlockId block;
  SlotId base;
};

class Emitter {
 public:
  explicit Emitter(ImageBuilder& builder) : builder_(builder) {}

  Blocks blocks{1};
  // What new safepoints get as theirs.
  uint32_t line = 0;

  bool is_reachable() const { return static_cast<bool>(current_); }
  void emit(Opcode opcode, std::array<Word, most_operands> operands = {});
  void emit_safepoint(Opcode opcode, std::array<Word, most_operands> operands = {});
  // Control does not go on from the last instruction.
  void end() { current_ = {}; }

  SlotId top() const { return path_.back(); }
  size_t depth() const { return path_.size() - 1; }
  // As in an operand of Acc.
  size_t distance_to(SlotId slot) const;
  // These two follow what an instruction does.
  SlotId note_push(bool is_reference);
  void note_pop(size_t count) { path_.resize(path_.size() - count); }
  SlotId push(bool is_reference);
  void pop_to(size_t depth);

  // The target for a jump from here.
  Word edge_to(Meeting& meeting);
  void jump(Meeting& meeting);
  // Goes on at a meeting, without its parameters on the stack yet. Says whether any path leads there.
  bool enter(Meeting& meeting);

  struct Case {
    int64_t key;
    Meeting* outcome;
  };
  // On the accumulator. The cases are sorted.
  void jump_by_key(std::span<const Case> cases, Meeting& otherwise);
  void load_number(Word number);

 private:
  struct Slot {
    SlotId below;
    ShapeId shape = empty_shape;
    uint32_t depth = 0;
  };

  SlotId common(SlotId first, SlotId second) const;
  void fill(Meeting::Edge edge, const Meeting& meeting, Instruction jump);
  void jump_by_long_key(std::span<const Case> cases, Meeting& otherwise);

  ImageBuilder& builder_;
  BlockId current_{0};
  Table<SlotId, Slot> slots_{1};
  // The current stack, from the empty one up.
  std::vector<SlotId> path_{SlotId(0)};
};

constexpr bool is_short_number(Word number) {
  return std::in_range<int32_t>(static_cast<int64_t>(number));
}

}  // namespace xo::bytecode

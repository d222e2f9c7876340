// Puts a routine's blocks in a row, so that most jumps become nothing, and drops loads of what the accumulator holds.
//
//   0: Less; JumpUnless 1; Jump 2             GreaterEqual; JumpUnless 2
//   1: Push; Acc 0; Return 1           =>     Push; Return 1
//   2: ...  (others jump here too)            2: ...
#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "bytecode/symbolic.hpp"

namespace xo::bytecode {
namespace {

std::optional<Opcode> opposite(Opcode opcode) {
  using enum Opcode;
  constexpr std::array<std::pair<Opcode, Opcode>, 5> pairs{{
      {JumpIf, JumpUnless},
      {JumpIfIs, JumpUnlessIs},
      {Less, GreaterEqual},
      {Greater, LessEqual},
      {Identical, Different},
  }};
  for (const auto [one, other] : pairs) {
    if (opcode == one) return other;
    if (opcode == other) return one;
  }
  return std::nullopt;
}

bool is_test(Opcode opcode) {
  return opcode >= Opcode::JumpIf && opcode <= Opcode::JumpUnlessIs;
}

class Layout {
 public:
  explicit Layout(Blocks blocks) : blocks_(std::move(blocks)), uses_(blocks_.size()), is_placed_(blocks_.size()) {}

  std::vector<Instruction> run() && {
    count_uses();
    for (ready_.insert(BlockId(0)); !ready_.empty();) place_from(ready_.extract(ready_.begin()).value());
    return std::move(row_);
  }

 private:
  using enum Opcode;

  // Only Loop jumps backwards, so this ends.
  BlockId past_jumps(BlockId start) {
    const auto is_jump = [&](BlockId block) { return blocks_[block].front().opcode == Jump; };
    BlockId end = start;
    while (is_jump(end)) end = BlockId(blocks_[end].front().operands[0]);
    while (start != end) start = BlockId(std::exchange(blocks_[start].front().operands[0], end.index));
    return end;
  }

  void count_uses() {
    for (std::vector pending{BlockId(0)}; !pending.empty();) {
      Block& block = blocks_[pending.back()];
      pending.pop_back();
      for (Instruction& instruction : block) {
        Word* target = instruction.target();
        if (target == nullptr) continue;
        const BlockId next = past_jumps(BlockId(*target));
        *target = next.index;
        if (uses_[next]++ == 0) pending.push_back(next);
      }
    }
  }

  // Places a block, and then each that it can run on into.
  void place_from(BlockId id) {
    while (id && !is_placed_[id]) {
      is_placed_[id] = true;
      Block& block = blocks_[id];
      const BlockId next = choose_next(block);
      // The only path to a block needs no label if it runs on into it.
      if (uses_[id] > 0) block.front().label = id;
      for (size_t index = 0; index + (next ? 1 : 0) < block.size(); ++index) append(block[index]);
      if (next) --uses_[next];
      id = next;
    }
  }

  // None if the block keeps its last instruction.
  BlockId choose_next(Block& block) {
    if (block.back().opcode != Jump) return {};
    Word& last = block.back().operands[0];
    const auto is_private = [&](Word target) { return uses_[BlockId(target)] == 1 && !is_placed_[BlockId(target)]; };
    if (Instruction* before = block.size() > 1 ? &block[block.size() - 2] : nullptr;
        before != nullptr && is_test(before->opcode) && !is_private(last) && is_private(*before->target())) {
      before->opcode = *opposite(before->opcode);
      std::swap(*before->target(), last);
    }
    return is_placed_[BlockId(last)] ? BlockId() : BlockId(last);
  }

  void append(Instruction instruction) {
    if (const Word* target = instruction.target()) ready_.emplace(*target);
    if (instruction.label) held_.reset();
    Instruction* previous = instruction.label || row_.empty() ? nullptr : &row_.back();
    const Word operand = instruction.operands[0];
    if (instruction.opcode == Acc && held_ == operand) return;
    // With one kind of jump after a comparison, half as many combined forms are needed.
    if (instruction.opcode == JumpIf && previous != nullptr && !is_test(previous->opcode) &&
        opposite(previous->opcode)) {
      previous->opcode = *opposite(previous->opcode);
      instruction.opcode = JumpUnless;
    }
    follow_accumulator(instruction.opcode, operand);
    if (previous != nullptr && previous->opcode == Pop && (instruction.opcode == Pop || instruction.opcode == Return)) {
      previous->opcode = instruction.opcode;
      previous->operands[0] += operand;
      return;
    }
    row_.push_back(instruction);
  }

  void follow_accumulator(Opcode opcode, Word operand) {
    if (opcode == Acc || opcode == Store) {
      held_ = operand;
    } else if (opcode == Push) {
      held_ = 0;
    } else if (!is_test(opcode)) {
      held_.reset();
    }
  }

  Blocks blocks_;
  Table<BlockId, uint32_t> uses_;
  Table<BlockId, bool> is_placed_;
  // Blocks that placed ones jump to.
  std::set<BlockId> ready_;
  std::vector<Instruction> row_;
  // The slot whose value is in the accumulator.
  std::optional<Word> held_;
};

}  // namespace

std::vector<Instruction> lay_out(Blocks blocks) {
  return Layout(std::move(blocks)).run();
}

}  // namespace xo::bytecode

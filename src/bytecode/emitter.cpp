#include "bytecode/emitter.hpp"

#include <algorithm>

#include "base/bug.hpp"

namespace xo::bytecode {
namespace {

constexpr size_t longest_chain_of_tests = 2;
// How many entries a table may have for each case.
constexpr int64_t sparsest_table = 12;

}  // namespace

void Emitter::emit(Opcode opcode, std::array<Word, most_operands> operands) {
  blocks[current_].push_back({opcode, operands});
}

void Emitter::emit_safepoint(Opcode opcode, std::array<Word, most_operands> operands) {
  blocks[current_].push_back({opcode, operands, slots_[top()].shape, line});
}

size_t Emitter::distance_to(SlotId slot) const {
  if (!slot || slots_[slot].depth > depth() || path_[slots_[slot].depth] != slot)
    bug("a variable is read where it is not on the stack");
  return depth() - slots_[slot].depth;
}

SlotId Emitter::note_push(bool is_reference) {
  const Slot slot{top(), builder_.extend(slots_[top()].shape, is_reference), static_cast<uint32_t>(depth() + 1)};
  builder_.image.largest_frame = std::max(builder_.image.largest_frame, slot.depth);
  return path_.emplace_back(slots_.add(slot));
}

SlotId Emitter::push(bool is_reference) {
  emit(Opcode::Push);
  return note_push(is_reference);
}

void Emitter::pop_to(size_t depth) {
  const size_t count = this->depth() - depth;
  if (count > 0) emit(Opcode::Pop, {count});
  note_pop(count);
}

void Emitter::load_number(Word number) {
  emit(is_short_number(number) ? Opcode::Const : Opcode::LongConst, {number});
}

Word Emitter::edge_to(Meeting& meeting) {
  const Meeting::Edge edge{blocks.add({}), path_[depth() - meeting.parameter_count]};
  if (meeting.block) {
    distance_to(meeting.base);
    fill(edge, meeting, {Opcode::Loop, {meeting.block.index}, empty_shape, line});
  } else {
    meeting.edges.push_back(edge);
  }
  return edge.block.index;
}

void Emitter::jump(Meeting& meeting) {
  emit(Opcode::Jump, {edge_to(meeting)});
  end();
}

void Emitter::fill(Meeting::Edge edge, const Meeting& meeting, Instruction jump) {
  if (const Word extra = slots_[edge.stack].depth - slots_[meeting.base].depth; extra > 0) {
    blocks[edge.block].push_back(meeting.parameter_count == 0
                                     ? Instruction{Opcode::Pop, {extra}}
                                     : Instruction{Opcode::Slide, {meeting.parameter_count, extra}});
  }
  blocks[edge.block].push_back(jump);
}

SlotId Emitter::common(SlotId first, SlotId second) const {
  while (first != second) {
    SlotId& deeper = slots_[first].depth > slots_[second].depth ? first : second;
    deeper = slots_[deeper].below;
  }
  return first;
}

bool Emitter::enter(Meeting& meeting) {
  if (meeting.edges.empty()) return false;
  meeting.base = meeting.edges[0].stack;
  for (const Meeting::Edge edge : meeting.edges) meeting.base = common(meeting.base, edge.stack);
  current_ = meeting.block = blocks.add({});
  for (const Meeting::Edge edge : meeting.edges) fill(edge, meeting, {Opcode::Jump, {meeting.block.index}});
  path_.resize(slots_[meeting.base].depth + 1);
  for (SlotId slot = meeting.base; path_[slots_[slot].depth] != slot; slot = slots_[slot].below)
    path_[slots_[slot].depth] = slot;
  return true;
}

void Emitter::jump_by_key(std::span<const Case> cases, Meeting& otherwise) {
  if (!std::ranges::all_of(cases, is_short_number, &Case::key)) return jump_by_long_key(cases, otherwise);
  if (cases.size() <= longest_chain_of_tests) {
    for (const auto [key, outcome] : cases) emit(Opcode::JumpIfIs, {static_cast<Word>(key), edge_to(*outcome)});
    return jump(otherwise);
  }
  const int64_t first = cases.front().key;
  const int64_t count = cases.back().key - first + 1;
  if (count > sparsest_table * std::ssize(cases)) {
    const size_t half = cases.size() / 2;
    Meeting lower;
    emit(Opcode::JumpIfBelow, {static_cast<Word>(cases[half].key), edge_to(lower)});
    jump_by_key(cases.subspan(half), otherwise);
    enter(lower);
    return jump_by_key(cases.first(half), otherwise);
  }
  const Word missing = edge_to(otherwise);
  emit(Opcode::Switch, {static_cast<Word>(first), static_cast<Word>(count)});
  for (int64_t key = first; !cases.empty(); ++key) {
    const bool is_present = cases[0].key == key;
    emit(Opcode::Case, {is_present ? edge_to(*cases[0].outcome) : missing});
    if (is_present) cases = cases.subspan(1);
  }
  emit(Opcode::Jump, {missing});
  end();
}

// For keys that no operand can hold.
void Emitter::jump_by_long_key(std::span<const Case> cases, Meeting& otherwise) {
  push(false);
  for (const auto [key, outcome] : cases) {
    emit(Opcode::Acc, {0});
    emit(Opcode::Push);
    load_number(key);
    emit(Opcode::Identical);
    emit(Opcode::JumpIf, {edge_to(*outcome)});
  }
  // For the slot that each test pushes.
  note_push(false);
  note_pop(1);
  jump(otherwise);
}

}  // namespace xo::bytecode

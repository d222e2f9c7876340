// Unwinding, and the frames that a suspended process keeps in the heap.
//
// A saved call is a cell with the words and the shape that it had on the stack. Its tag is the offset of its code, with
// a mark that no closure's has. A Link is saved as a row.
#include <algorithm>
#include <utility>

#include "bytecode/machine.hpp"

namespace xo::bytecode {
namespace {

// As in xo/internal/process/stack.
enum Status : uint8_t { Finished, Failed, Suspended };

constexpr Word frame_mark = Word{1} << 31;
constexpr size_t words_in_link = 3;

bool is_resumed(const uint8_t* code) {
  return code[0] == std::to_underlying(Opcode::Schedule) && code[1] == std::to_underlying(Scheduling::Resumed);
}

}  // namespace

// Drops the innermost call, and gives its link if it had one.
const Machine::Link* Machine::drop_call(Registers& registers) const {
  registers.values += image_.shapes[safepoint_at(registers.code)->stack].size;
  const bool has_link = registers.returns[-1] == link_marker();
  if (has_link) registers.returns -= link_size;
  const Link* link = has_link ? reinterpret_cast<const Link*>(registers.returns) : nullptr;
  registers.code = code_at(*--registers.returns);
  return link;
}

Word Machine::unwind() {
  Registers next = saved_;
  for (; *next.code != std::to_underlying(Opcode::Landing); drop_call(next)) {
    if (next.returns == stack_.begin()) stop(Ending::Trapped);
    if (!is_resumed(next.code)) continue;
    result_ = 0;
    return end_resume(next, Failed);
  }
  saved_ = next;
  return 0;
}

Word Machine::end_resume(Registers at, Word status) {
  saved_ = at;
  saved_.code += 2;
  return status;
}

Word Machine::schedule(Scheduling step, Word input) {
  switch (step) {
    case Scheduling::Poll: enter(entries_[pause_]); return 0;
    case Scheduling::Budget: return budget_;
    case Scheduling::SetBudget: budget_ = static_cast<int64_t>(input); return 0;
    case Scheduling::SetPause: pause_ = tag_of(cell_at(input)); return 0;
    case Scheduling::Suspend: return suspend();
    case Scheduling::SavedFrames: return std::exchange(result_, 0);
    case Scheduling::Catches: {
      const Word tag = tag_of(cell_at(input));
      return tag >= frame_mark && image_.code[tag - frame_mark] == std::to_underlying(Opcode::Landing) ? 1 : 0;
    }
    case Scheduling::Resume: return resume(input);
    case Scheduling::Resumed: result_ = input; return Finished;
  }
  std::unreachable();
}

void Machine::enter(const uint8_t* code) {
  if (std::cmp_less(saved_.values - saved_.returns, margin_)) grow_stack();
  *saved_.returns++ = std::bit_cast<uintptr_t>(std::exchange(saved_.code, code));
}

Word Machine::suspend() {
  size_t count = 0;
  Registers next = saved_;
  size_t size = 1;
  while (!is_resumed(next.code)) {
    const bool has_link = drop_call(next) != nullptr;
    count += has_link ? 2 : 1;
    size += has_link ? words_in_link : 0;
  }
  size += (2 * count) + (next.values - saved_.values);
  if (!heap_.has_room(size)) collect(size);

  Word* row = heap_.take(1 + count);
  Word* place = row;
  *place++ = header(reference_row_shape, count);
  const auto add = [&](ShapeId shape, Word tag, size_t words) {
    Word* cell = heap_.take(1 + words);
    *place++ = reference_to(cell);
    *cell = header(shape, tag);
    return cell + 1;
  };
  for (next = saved_; !is_resumed(next.code);) {
    const ShapeId shape = safepoint_at(next.code)->stack;
    const size_t words = image_.shapes[shape].size;
    std::reverse_copy(next.values, next.values + words,
                      add(shape, frame_mark + (next.code - image_.code.data()), words));
    if (const Link* link = drop_call(next))
      std::ranges::copy(std::array{link->result, link->cell, link->field},
                        add(reference_row_shape, words_in_link, words_in_link));
  }
  result_ = reference_to(row);
  return end_resume(next, Suspended);
}

Word Machine::resume(Word frame) {
  const Word* cell = cell_at(frame);
  if (shape_of(cell) == reference_row_shape) {
    cell_at(cell[2])[1 + cell[3]] = result_;
    return cell[1];
  }
  if (tag_of(cell) < frame_mark) {
    enter(entries_[tag_of(cell)]);
    return frame;
  }
  enter(image_.code.data() + (tag_of(cell) - frame_mark));
  const size_t words = image_.shapes[shape_of(cell)].size;
  saved_.values -= words;
  std::reverse_copy(cell + 1, cell + 1 + words, saved_.values);
  return result_;
}

}  // namespace xo::bytecode

// What each instruction does, and the loop that dispatches them.
//
// Everything here is inlined into that loop, so that the machine's registers are the processor's. A combined form is
// the code of its parts in a row, and a short form is that code with a constant.
#include <algorithm>
#include <cstring>
#include <utility>

#include "bytecode/machine.hpp"
#include "bytecode/operands.hpp"
#include "bytecode/operations.hpp"

namespace xo::bytecode {

#pragma clang attribute push([[gnu::always_inline]], apply_to = function)

class Interpreter {
 public:
  explicit Interpreter(Machine& machine) : machine_(machine), entries_(machine.entries_.data()) { restore(); }

  uint8_t next_opcode() { return *code_++; }

  // Runs an instruction whose opcode has been read.
  template <Opcode Which, bool IsWide = false>
  void execute() {
    has_jumped_ = false;
    execute_parts<Which, IsWide>(std::make_index_sequence<form_of(Which).parts.size>());
  }

 private:
  using enum Opcode;

  template <Opcode Which, bool IsWide, size_t... Parts>
  void execute_parts(std::index_sequence<Parts...>) {
    constexpr std::array parts = form_of(Which).parts.items;
    std::ignore = (execute_part<parts[Parts], IsWide, form_of(Which).implies(Parts, 0) ? *form_of(Which).implied : -1>(
                       std::make_index_sequence<form_of(parts[Parts]).operands.size>()) &&
                   ...);
  }

  // `Implied` is the first operand, unless it is negative.
  template <Opcode Part, bool IsWide, int64_t Implied, size_t... Places>
  bool execute_part(std::index_sequence<Places...>) {
    [[maybe_unused]] const std::array<Word, sizeof...(Places)> operands{
        (Places == 0 && Implied >= 0 ? static_cast<Word>(Implied)
                                     : operand<form_of(Part).operands.items[Places], IsWide>())...};
    run(Is<Part>(), operands[Places]...);
    return !has_jumped_;
  }

  template <Operand Kind, bool IsWide>
  Word operand() {
    return read_operand(code_, Kind, IsWide);
  }

  void run(Is<Wide>) {
    switch (static_cast<Opcode>(next_opcode())) {
#define XO_INSTRUCTION(name, ...) __VA_OPT__(case name : return execute<name, true>();)
#define XO_COMBINED(name, ...)
#define XO_SHORT(name, ...)
#include "bytecode/instructions.def"
      default: std::unreachable();
    }
  }

  Machine& save() {
    machine_.saved_ = {code_, values_, returns_};
    return machine_;
  }
  void restore() {
    code_ = machine_.saved_.code;
    values_ = machine_.saved_.values;
    returns_ = machine_.saved_.returns;
  }

  // The stack and the tables

  Word pop() { return *values_++; }

  void run(Is<Acc>, Word slot) { accumulator_ = values_[slot]; }
  void run(Is<Store>, Word slot) { values_[slot] = accumulator_; }
  void run(Is<Push>) { *--values_ = accumulator_; }
  void run(Is<Pop>, Word count) { values_ += count; }
  void run(Is<Slide>, Word kept, Word dropped) {
#pragma clang loop vectorize(disable)
    for (Word slot = kept; slot > 0; --slot) values_[slot - 1 + dropped] = values_[slot - 1];
    values_ += dropped;
  }
  void run(Is<Const>, Word number) { accumulator_ = number; }
  void run(Is<LongConst>, Word number) { accumulator_ = number; }
  void run(Is<Static>, Word number) { accumulator_ = machine_.statics_[number]; }
  void run(Is<Global>, Word index) { accumulator_ = machine_.globals_[index]; }
  void run(Is<SetGlobal>, Word index) { machine_.globals_[index] = accumulator_; }

  // Cells

  Word* allocate(Word size, Word header) {
    if (!machine_.heap_.has_room(size)) [[unlikely]] {
      run(Is<Push>());
      save().collect(size);
      accumulator_ = pop();
    }
    Word* cell = machine_.heap_.take(size);
    cell[0] = header;
    return cell;
  }

  void run(Is<Make>, Word count, Word shape, Word tag) {
    Word* cell = allocate(1 + count, header(ShapeId(shape), tag));
    cell[count] = accumulator_;
#pragma clang loop vectorize(disable)
    for (Word field = count - 1; field > 0; --field) cell[field] = pop();
    accumulator_ = reference_to(cell);
  }
  void run(Is<Field>, Word index) { accumulator_ = cell_at(accumulator_)[1 + index]; }
  void run(Is<Tag>) { accumulator_ = tag_of(cell_at(accumulator_)); }
  void run(Is<Unpack>, Word count) {
#pragma clang loop vectorize(disable)
    for (Word field = 1; field <= count; ++field) *--values_ = cell_at(accumulator_)[field];
  }

  Machine::Link& link() { return *reinterpret_cast<Machine::Link*>(returns_ - Machine::link_size); }

  // A run of these in one call, through any tail calls, shares one link.
  void run(Is<Link>, Word field) {
    if (returns_[-1] == Machine::link_marker()) {
      cell_at(link().cell)[1 + link().field] = accumulator_;
    } else {
      returns_ += Machine::link_size;
      link() = {.result = accumulator_, .marker = Machine::link_marker()};
    }
    link().cell = accumulator_;
    link().field = field;
  }
  // Return has popped the marker.
  void run(Is<Fill>) {
    ++returns_;
    cell_at(link().cell)[1 + link().field] = accumulator_;
    accumulator_ = link().result;
    returns_ -= Machine::link_size;
    run(Is<Return>(), 0);
  }

  // Jumps

  void jump_if(bool condition, Word distance) {
    if (!condition) return;
    // Without this the compiler may choose `code_` by a conditional move, which hides the branch from the predictor.
    asm volatile("");
    code_ += static_cast<ptrdiff_t>(distance);
    has_jumped_ = true;
  }
  void count_step() {
    if (--fuel_ < 0) [[unlikely]]
      fuel_ = save().refuel() - 1;
  }

  void run(Is<Jump>, Word distance) { jump_if(true, distance); }
  void run(Is<Case>, Word distance) { jump_if(true, distance); }
  void run(Is<Loop>, Word distance) {
    count_step();
    jump_if(true, distance);
  }
  void run(Is<JumpIf>, Word distance) { jump_if(accumulator_ != 0, distance); }
  void run(Is<JumpUnless>, Word distance) { jump_if(accumulator_ == 0, distance); }
  void run(Is<JumpIfIs>, Word key, Word distance) { jump_if(accumulator_ == key, distance); }
  void run(Is<JumpUnlessIs>, Word key, Word distance) { jump_if(accumulator_ != key, distance); }
  void run(Is<JumpIfBelow>, Word key, Word distance) { jump_if(compute(Is<Less>(), accumulator_, key), distance); }
  void run(Is<Switch>, Word first, Word count) {
    const Word index = accumulator_ - first;
    code_ += std::min(index, count) * (1 + size_of(Operand::FarTarget, false));
    if (index >= count) return;
    next_opcode();
    execute<Case>();
  }

  // Calls

  void run(Is<Call>, Word routine) {
    count_step();
    if (const size_t room = values_ - returns_; room < machine_.margin_) [[unlikely]] {
      save().grow_stack();
      restore();
    }
    *returns_++ = std::bit_cast<uintptr_t>(std::exchange(code_, entries_[routine]));
  }
  void run(Is<Apply>) { run(Is<Call>(), tag_of(cell_at(accumulator_))); }
  void run(Is<TailCall>, Word kept, Word dropped, Word routine) {
    count_step();
    run(Is<Slide>(), kept, dropped);
    code_ = entries_[routine];
  }
  void run(Is<TailApply>, Word kept, Word dropped) {
    run(Is<TailCall>(), kept, dropped, tag_of(cell_at(accumulator_)));
  }
  void run(Is<Return>, Word count) {
    values_ += count;
    code_ = Machine::code_at(*--returns_);
  }
  void run(Is<System>, Word count, Word call) { accumulator_ = save().call_host(static_cast<SystemCall>(call), count); }
  void run(Is<Fail>, Word count) { save().fail(count); }
  void run(Is<Stop>, Word ending) { save().stop(static_cast<Ending>(ending), accumulator_); }
  void run(Is<Unwind>) {
    accumulator_ = save().unwind();
    restore();
  }
  void run(Is<Landing>) {}
  void run(Is<Schedule>, Word step) {
    if (step == std::to_underlying(Scheduling::Poll) && --machine_.budget_ != 0) return;
    accumulator_ = save().schedule(static_cast<Scheduling>(step), accumulator_);
    restore();
  }
  void run(Is<SiteLine>) { accumulator_ = machine_.image_.sites[accumulator_ - 1].line; }
  void run(Is<SitePath>) { make_buffer(machine_.image_.paths[machine_.image_.sites[accumulator_ - 1].file]); }
  void run(Is<StackTrace>) { make_buffer(save().show_trace()); }
  void make_buffer(std::string_view text) {
    accumulator_ = text.size();
    run(Is<BufferNew>());
    text.copy(bytes_of(accumulator_), text.size());
  }

  // Numbers

#define XO_CHECKED(name, builtin)                                                                             \
  void run(Is<name>, Word distance) {                                                                         \
    int64_t result = 0;                                                                                       \
    const bool overflows = builtin(static_cast<int64_t>(pop()), static_cast<int64_t>(accumulator_), &result); \
    accumulator_ = result;                                                                                    \
    if (overflows) [[unlikely]]                                                                               \
      jump_if(true, distance);                                                                                \
  }
  XO_CHECKED(CheckedAdd, __builtin_add_overflow)
  XO_CHECKED(CheckedSubtract, __builtin_sub_overflow)
  XO_CHECKED(CheckedMultiply, __builtin_mul_overflow)
#undef XO_CHECKED

  void run(Is<JumpIfLarge>, Word distance) {
    if (is_large(accumulator_)) [[unlikely]]
      jump_if(true, distance);
  }
  void run(Is<JumpIfEitherLarge>, Word distance) {
    if (is_large(values_[0], accumulator_)) [[unlikely]]
      jump_if(true, distance);
  }
  void finish_small(Word result, bool overflows, Word distance) {
    if (overflows || is_large(values_[0], accumulator_, result)) [[unlikely]]
      return jump_if(true, distance);
    ++values_;
    accumulator_ = result;
  }
  void run(Is<SmallAdd>, Word distance) { finish_small(values_[0] + accumulator_, false, distance); }
  void run(Is<SmallSubtract>, Word distance) { finish_small(values_[0] - accumulator_, false, distance); }
  void run(Is<SmallMultiply>, Word distance) {
    int64_t product = 0;
    const bool overflows =
        __builtin_mul_overflow(static_cast<int64_t>(values_[0]), static_cast<int64_t>(accumulator_), &product);
    finish_small(product, overflows, distance);
  }

#define XO_UNARY(name, type, result) \
  void run(Is<name> which) { accumulator_ = compute(which, accumulator_); }
#define XO_BINARY(name, type, result) \
  void run(Is<name> which) { accumulator_ = compute(which, pop(), accumulator_); }
#include "bytecode/instructions.def"

  // Buffers and slots

  // A length is a tag, and a size that overflows is as much too large as any.
  static Word size_for(Word length, Word size) { return length > UINT32_MAX ? UINT64_MAX : size; }

  // The bytes start as zeros, so that a computed constant never depends on what was there before.
  void run(Is<BufferNew>) {
    const Word size = size_for(accumulator_, words_in_buffer(accumulator_));
    Word* buffer = allocate(size, header(bytes_shape, accumulator_));
    std::fill(buffer + 1, buffer + size, 0);
    accumulator_ = reference_to(buffer);
  }
  // Pops an index, and the buffer below it.
  char* pop_place() {
    const Word index = pop();
    return bytes_of(pop()) + index;
  }
  void run(Is<BufferUsed>) { accumulator_ = cell_at(accumulator_)[1]; }
  void run(Is<BufferSetUsed>) { cell_at(pop())[1] = accumulator_; }
  void run(Is<LoadByte>) { accumulator_ = load<uint8_t>(bytes_of(pop()) + accumulator_); }
  void run(Is<LoadWord>) { accumulator_ = load<Word>(bytes_of(pop()) + accumulator_); }
  void run(Is<StoreByte>) { *pop_place() = static_cast<char>(accumulator_); }
  void run(Is<StoreWord>) {
    const Word word = accumulator_;
    std::memcpy(pop_place(), &word, sizeof word);
  }
  void run(Is<BufferCopy>) {
    const char* source = pop_place();
    std::memmove(pop_place(), source, accumulator_);
  }

  Word* allocate_row(Word shape, Word length) {
    return allocate(size_for(length, 1 + length), header(ShapeId(shape), length));
  }
  void run(Is<SlotsNew>, Word shape) {
    Word* row = allocate_row(shape, accumulator_);
    std::fill_n(row + 1, accumulator_, 0);
    accumulator_ = reference_to(row);
  }
  void run(Is<SlotsSplice>, Word shape) {
    const Word removed = values_[0];
    const Word index = values_[1];
    const Word after = tag_of(cell_at(values_[2])) - index - removed;
    Word* row = allocate_row(shape, index + accumulator_ + after);
    const Word* source = cell_at(values_[2]) + 1;
    std::copy_n(source + index + removed, after, std::fill_n(std::copy_n(source, index, row + 1), accumulator_, 0));
    values_ += 3;
    accumulator_ = reference_to(row);
  }
  void run(Is<SlotsGet>) { accumulator_ = cell_at(pop())[1 + accumulator_]; }
  void run(Is<SlotsSet>) {
    const Word index = pop();
    cell_at(pop())[1 + index] = accumulator_;
  }

  // The host's memory

  void run(Is<Peek>, Word size) {
    const void* place = machine_.host_.locate(accumulator_);
    accumulator_ = size == sizeof(Word) ? load<Word>(place) : load<uint32_t>(place);
  }
  void run(Is<Poke>, Word size) {
    const Word word = accumulator_;
    void* place = machine_.host_.locate(pop());
    std::memcpy(place, &word, sizeof(uint32_t));
    if (size == sizeof word) std::memcpy(place, &word, sizeof word);
  }
  void run(Is<MemoryCopy>) {
    const void* source = machine_.host_.locate(pop());
    std::memmove(machine_.host_.locate(pop()), source, accumulator_);
  }
  void run(Is<MemoryFill>) {
    const auto byte = static_cast<int>(pop());
    std::memset(machine_.host_.locate(pop()), byte, accumulator_);
  }
  void run(Is<HeapStart>) { accumulator_ = machine_.host_.heap_start(); }

  Machine& machine_;
  const uint8_t* const* entries_;
  const uint8_t* code_ = nullptr;
  Word* values_ = nullptr;
  Word* returns_ = nullptr;
  Word accumulator_ = 0;
  // The steps until the machine next checks whether to go on.
  int32_t fuel_ = 0;
  // It lasts for one instruction, and the compiler folds it away.
  bool has_jumped_ = false;
};

#pragma clang attribute pop

// Each instruction ends in a jump of its own to the next, which predicts far better than one shared jump.
// NOLINTNEXTLINE(readability-function-size)
void Machine::interpret() {
  static const std::array<const void*, forms.size()> labels{
#define XO_OPCODE(name) &&run_##name,
#include "bytecode/instructions.def"
  };
  Interpreter interpreter(*this);
  goto* labels[interpreter.next_opcode()];
#define XO_OPCODE(name)                             \
  run_##name : interpreter.execute<Opcode::name>(); \
  goto* labels[interpreter.next_opcode()];
#include "bytecode/instructions.def"
}

}  // namespace xo::bytecode

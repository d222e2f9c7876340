// Appends loads, stores, calls and branches to a function that is being lowered.
#pragma once

#include <functional>

#include "mir/lower/statics.hpp"

namespace xo::mir {

class MemoryWriter {
 public:
  MemoryWriter(Program& program, Statics& statics, Function& function)
      : program(program), statics(statics), function(function), address(core::address_type_of(program.target)) {}

  // As it was before lowering.
  TypeId type_of(Value value) const { return program.type_of(function, value); }
  Value number(int64_t value, TypeId type) { return program.constants.number(value, type); }

  void emit(Instruction instruction);
  // Each of these defines `result`, or else a new local, and gives that.
  Value load(Value from, uint32_t offset, TypeId stored, Value result = {});
  Value advance(Value from, Value steps, uint32_t step_size, Value result = {});
  Value compute(Primitive primitive, TypeId type, ValueList operands, Value result = {});
  // `stored` is the value's own type unless it is given.
  void store(Value to, uint32_t offset, Value value, TypeId stored = {});
  void call(core::Hook hook, ValueList arguments, ValueList results = {});

  // Writes the code of a branch, and gives the value that it leaves, if any. An empty one does nothing.
  using Side = std::function<Value()>;
  // Takes one side or the other, and goes on after both, with `result` as what they left.
  void branch(Value subject, int64_t key, const Side& if_equal, const Side& otherwise, Value result = {});

  Program& program;
  Statics& statics;
  Function& function;
  const TypeId address;
  // Where the next instruction goes, and where it came from.
  BlockId block;
  PlaceId place;
};

// Says whether the instruction is one of those on buffers and slots.
bool lower_row_primitive(MemoryWriter& writer, const Instruction& instruction);

}  // namespace xo::mir

#include "mir/lower/memory_writer.hpp"

#include <utility>

namespace xo::mir {

void MemoryWriter::emit(Instruction instruction) {
  if (!instruction.is_marker()) instruction.place = place;
  function.blocks[block].instructions.push_back(std::move(instruction));
}

Value MemoryWriter::load(Value from, uint32_t offset, TypeId stored, Value result) {
  if (!result) result = function.add_local(stored);
  emit({.op = Op::Load, .offset = offset, .stored = statics.lower(stored), .results = {result}, .operands = {from}});
  return result;
}

Value MemoryWriter::advance(Value from, Value steps, uint32_t step_size, Value result) {
  if (!result) result = function.add_local(address);
  emit({.op = Op::Advance, .results = {result}, .operands = {from, steps, number(step_size, core::word_type)}});
  return result;
}

Value MemoryWriter::compute(Primitive primitive, TypeId type, ValueList operands, Value result) {
  if (!result) result = function.add_local(type);
  emit({.op = Op::Primitive, .primitive = primitive, .results = {result}, .operands = std::move(operands)});
  return result;
}

void MemoryWriter::store(Value to, uint32_t offset, Value value, TypeId stored) {
  emit({.op = Op::Store,
        .offset = offset,
        .stored = statics.lower(stored ? stored : type_of(value)),
        .operands = {to, value}});
}

void MemoryWriter::call(core::Hook hook, ValueList arguments, ValueList results) {
  emit(
      {.op = Op::Call, .callee = program.hooks[hook], .results = std::move(results), .operands = std::move(arguments)});
}

void MemoryWriter::branch(Value subject, int64_t key, const Side& if_equal, const Side& otherwise, Value result) {
  const BlockId origin = block;
  const bool is_cold = function.blocks[origin].is_cold;
  const BlockId after =
      function.blocks.add({.parameters = result ? ValueList{result} : ValueList(), .is_cold = is_cold});
  const auto write = [&](const Side& side) {
    if (!side) return after;
    const BlockId start = block = function.blocks.add({.is_cold = is_cold});
    const Value left = side();
    function.blocks[block].terminator = {
        .kind = Exit::Jump, .operands = result ? ValueList{left} : ValueList(), .target = after, .place = place};
    return start;
  };
  const Case equal{key, write(if_equal)};
  const BlockId other = write(otherwise);
  function.blocks[origin].terminator = {Exit::Switch, {subject}, other, {equal}, place};
  block = after;
}

}  // namespace xo::mir

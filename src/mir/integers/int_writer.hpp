// Writes the code for operations on Ints that may not fit in a word.
#pragma once

#include <map>

#include "mir/ir.hpp"

namespace xo::mir {

// An operand is an Int, which is a word, or an Integer.
class IntWriter {
 public:
  // With `shared`, each operation is a call of a function that is kept there.
  IntWriter(Program& program, Function& function, std::map<Primitive, FunctionId>* shared)
      : program(program), function(function), shared_(shared) {}

  TypeId type_of(Value value) const { return program.type_of(function, value); }
  bool is_general(Value value) const { return type_of(value) == program.integer_type; }
  void emit(Instruction instruction);
  void end(Terminator terminator);

  // The low 64 bits, as a Word.
  Value low(Value number);
  // A Word, an Int or an Integer as either of the last two. To make an Int keeps the low bits.
  Value convert(Value number, TypeId type);
  Value compute(Primitive primitive, TypeId type, ValueList operands);
  // An Integer, from a Word without a sign.
  Value from_unsigned(Value word);
  // Goes on only if the number fits in a word.
  void require_small(Value number, BlockId otherwise);

  // The type is Word if the result is known to fit in one, and otherwise Integer.
  Value calculate(Primitive primitive, Value left, Value right, Value site, TypeId type);
  Value compare(Primitive primitive, Value left, Value right);
  Value is_small(Value number);
  Value saturate(Value number);

  Program& program;
  Function& function;
  BlockId block;
  PlaceId place;

 private:
  Value word(int64_t value) { return program.constants.number(value, core::word_type); }
  Value field(Value integer, uint32_t index);
  Value construct(Value word, Value digits);
  Value digits(uint32_t variant);
  Value call(FunctionId callee, ValueList operands);
  Value call_hook(Primitive primitive, ValueList operands);
  void require_zero(Value key, BlockId otherwise);
  // `fast` is given the block of `slow`, to leave for. Each gives values of the same types.
  ValueList either_way(const auto& fast, const auto& slow);
  FunctionId shared_function(Primitive primitive);

  std::map<Primitive, FunctionId>* shared_;
};

}  // namespace xo::mir

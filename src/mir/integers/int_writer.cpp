// The words come first, and the runtime is called only if they will not do.
//
//   c = a + b      =>      switch a.digits { None: b1, else slow }      b1: the same for b
//                          b2: sum, overflows = flagged a.low, b.low; switch overflows { 0: b3, else slow }
//                          b3: jump done(Integer(sum, None))            slow: jump done(add(a, b, site))
//
// Once the Integers are unboxed, jumps are threaded from one operation's fast path to the next one's.
#include "mir/integers/int_writer.hpp"

#include <utility>

#include "base/text.hpp"
#include "core/integers.hpp"
#include "mir/analysis/flow.hpp"

namespace xo::mir {

using core::word_type;

void IntWriter::emit(Instruction instruction) {
  if (!instruction.place) instruction.place = place;
  function.blocks[block].instructions.push_back(std::move(instruction));
}

void IntWriter::end(Terminator terminator) {
  if (!terminator.place) terminator.place = place;
  function.blocks[block].terminator = std::move(terminator);
}

Value IntWriter::compute(Primitive primitive, TypeId type, ValueList operands) {
  const Value result = function.add_local(type);
  emit({.op = Op::Primitive, .primitive = primitive, .results = {result}, .operands = std::move(operands)});
  return result;
}

Value IntWriter::field(Value integer, uint32_t index) {
  const TypeId type = program.types.variants(program.integer_type)[0].fields[index];
  if (integer.is_constant()) {
    const Constant& constant = program.constants[integer];
    return constant.is_blank ? program.constants.blank(type) : constant.fields[index];
  }
  const Value result = function.add_local(type);
  emit({.op = Op::Field, .field = index, .results = {result}, .operands = {integer}});
  return result;
}

Value IntWriter::digits(uint32_t variant) {
  return program.constants.number(variant, program.types.variants(program.integer_type)[0].fields[core::digits_field]);
}

Value IntWriter::construct(Value word, Value digits) {
  if (word.is_constant() && digits.is_constant())
    return program.constants.intern({program.integer_type, 0, {word, digits}});
  const Value result = function.add_local(program.integer_type);
  emit({.op = Op::Construct, .results = {result}, .operands = {word, digits}});
  return result;
}

Value IntWriter::low(Value number) {
  if (type_of(number) == word_type) return number;
  if (is_general(number)) return field(number, core::low_field);
  return number.is_constant() ? word(program.constants[number].value) : compute(Primitive::Widen, word_type, {number});
}

Value IntWriter::convert(Value number, TypeId type) {
  if (type_of(number) == type) return number;
  if (number.is_constant() && program.constants[number].is_blank) return program.constants.blank(type);
  const Value bits = low(number);
  if (type == program.integer_type) return construct(bits, digits(core::small_variant));
  return bits.is_constant() ? program.constants.number(program.constants[bits].value, type)
                            : compute(Primitive::Narrow, type, {bits});
}

Value IntWriter::call(FunctionId callee, ValueList operands) {
  // The callee's own types may not have been changed yet.
  const TypeId type = program.functions[callee].results[0];
  const Value result = function.add_local(type == core::int_type ? program.integer_type : type);
  for (Value& operand : operands) {
    if (type_of(operand) == core::int_type) operand = convert(operand, program.integer_type);
  }
  emit({.op = Op::Call, .callee = callee, .results = {result}, .operands = std::move(operands)});
  return result;
}

Value IntWriter::call_hook(Primitive primitive, ValueList operands) {
  const FunctionId hook = program.hooks[core::general_form(primitive).value()];
  operands.truncate(program.functions[hook].parameters().size());
  return call(hook, std::move(operands));
}

void IntWriter::require_zero(Value key, BlockId otherwise) {
  const BlockId next = function.blocks.add({});
  end({Exit::Switch, {key}, otherwise, {{0, next}}});
  block = next;
}

void IntWriter::require_small(Value number, BlockId otherwise) {
  static_assert(core::small_variant == 0);
  if (is_general(number)) require_zero(field(number, core::digits_field), otherwise);
}

ValueList IntWriter::either_way(const auto& fast, const auto& slow) {
  const BlockId detour = function.blocks.add({.is_cold = true});
  const BlockId done = function.blocks.add({});
  const ValueList given = fast(detour);
  for (const Value value : given) function.blocks[done].parameters.push_back(function.add_local(type_of(value)));
  end(Terminator::jump(done, given));
  block = detour;
  end(Terminator::jump(done, slow()));
  block = done;
  return function.blocks[done].parameters;
}

Value IntWriter::from_unsigned(Value word) {
  const auto if_small = [&](BlockId otherwise) {
    require_zero(compute(Primitive::Less, core::bool_type, {word, this->word(0)}), otherwise);
    // Either is as likely.
    function.blocks[otherwise].is_cold = false;
    return ValueList{digits(core::small_variant)};
  };
  return construct(word, either_way(if_small, [&] { return ValueList{digits(core::unsigned_variant)}; })[0]);
}

Value IntWriter::calculate(Primitive primitive, Value left, Value right, Value site, TypeId type) {
  const auto as_result = [&](Value number) { return type == word_type ? low(number) : convert(number, type); };
  if (shared_ != nullptr) return as_result(call(shared_function(primitive), {left, right, site}));
  const auto on_words = [&](BlockId otherwise) {
    require_small(left, otherwise);
    require_small(right, otherwise);
    const ValueList words{low(left), low(right)};
    if (core::effect_of(primitive) != core::Effect::Fails)
      return ValueList{as_result(compute(primitive, word_type, words))};
    const ValueList results{function.add_local(word_type), function.add_local(core::u32_type)};
    emit({.op = Op::Flagged, .primitive = primitive, .results = results, .operands = words});
    require_zero(results[1], otherwise);
    return ValueList{as_result(results[0])};
  };
  return either_way(on_words, [&] { return ValueList{as_result(call_hook(primitive, {left, right, site}))}; })[0];
}

// The slow path gives two other words that are in the same order, so that the test stays next to its branch.
Value IntWriter::compare(Primitive primitive, Value left, Value right) {
  const bool differs_if_large = primitive == Primitive::Identical && is_general(left) != is_general(right);
  if (shared_ != nullptr && !differs_if_large) return call(shared_function(primitive), {left, right});
  const auto on_words = [&](BlockId otherwise) {
    require_small(left, otherwise);
    require_small(right, otherwise);
    if (!differs_if_large) return ValueList{low(left), low(right)};
    return ValueList{compute(primitive, core::bool_type, {low(left), low(right)})};
  };
  if (differs_if_large)
    return either_way(on_words, [&] { return ValueList{program.constants.number(0, core::bool_type)}; })[0];
  const auto in_general = [&] { return ValueList{call_hook(primitive, {left, right}), word(0)}; };
  return compute(primitive, core::bool_type, either_way(on_words, in_general));
}

Value IntWriter::is_small(Value number) {
  const auto if_small = [&](BlockId otherwise) {
    require_small(number, otherwise);
    return ValueList{program.constants.number(core::true_variant, core::bool_type)};
  };
  return either_way(if_small, [&] { return ValueList{program.constants.number(0, core::bool_type)}; })[0];
}

Value IntWriter::saturate(Value number) {
  const auto if_small = [&](BlockId otherwise) {
    require_small(number, otherwise);
    return ValueList{low(number)};
  };
  return either_way(if_small, [&] { return ValueList{call_hook(Primitive::Saturate, {number})}; })[0];
}

FunctionId IntWriter::shared_function(Primitive primitive) {
  FunctionId& known = (*shared_)[primitive];
  if (known) return known;
  const core::Hook hook = core::general_form(primitive).value();
  const Function& general = program.functions[program.hooks[hook]];
  Function made{.info = general.info, .scope = general.scope};
  made.info.name = concat("Int/", core::name_of(primitive));
  made.info.is_cold = false;
  ValueList parameters{made.add_local(program.integer_type), made.add_local(program.integer_type)};
  if (hook != core::Hook::CompareInts) parameters.push_back(made.add_local(word_type));
  IntWriter writer(program, made, nullptr);
  writer.block = made.blocks.add({.parameters = parameters});
  const Value result = hook == core::Hook::CompareInts ? writer.compare(primitive, parameters[0], parameters[1])
                                                       : writer.calculate(primitive, parameters[0], parameters[1],
                                                                          parameters[2], program.integer_type);
  writer.end(Terminator::returning({result}));
  made.results = {writer.type_of(result)};
  order_blocks(made);
  return known = program.functions.add(std::move(made));
}

}  // namespace xo::mir

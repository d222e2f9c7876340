// An Int whose bounds fit in a word stays one, and needs no check. Any other becomes the runtime's `Integer`: its low
// 64 bits, and a reference to its digits, which is an immediate if the word is all there is.
//
//   i: 0..99, total: any              t: Integer = ...
//   j = checked_add i, 1        =>    j = add i, 1
//   u = checked_add total, j          u = (see int_writer.cpp)
//   h = and (u * 31), 0xFF            h = and (multiply u.low, 31), 0xFF
//
// The low bits of a sum, a product or a bitwise result depend only on those of its operands, so one of which no more is
// needed is not computed in full. A tail call in a cycle needs no conversion, because the results flow all the way
// round.
#include <algorithm>
#include <utility>

#include "core/integers.hpp"
#include "mir/integers/int_writer.hpp"
#include "mir/integers/integers.hpp"
#include "mir/integers/survey.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

using core::int_type;
using core::word_type;

// A larger function calls a shared copy of each operation, to stay within what engines take.
constexpr size_t most_values_with_fast_paths = 20'000;

// The operation that gives just the low bits, if they depend only on those of the operands.
std::optional<Primitive> wrapping_form(const Instruction& instruction) {
  using enum Primitive;
  if (instruction.op != Op::Primitive) return std::nullopt;
  switch (instruction.primitive) {
    case CheckedAdd: return Add;
    case CheckedSubtract: return Subtract;
    case CheckedMultiply: return Multiply;
    case Add:
    case And:
    case Or:
    case Xor: return instruction.primitive;
    default: return std::nullopt;
  }
}

class FunctionLowerer : IntWriter {
 public:
  FunctionLowerer(const IntWriter& writer, Pools& pools, FunctionId id, const FunctionFacts& facts,
                  const Table<ConstantId, Value>& constants)
      : IntWriter(writer),
        pools_(pools),
        id_(id),
        facts_(facts),
        constants_(constants),
        replacements_(function.locals.size()) {}

  void run() {
    find_needs();
    for (const LocalId local : function.locals.ids()) {
      if (function.locals[local] == int_type && !facts_.locals[local].fits_word)
        function.locals[local] = program.integer_type;
    }
    function.results[0] = pools_.form(function.results[0], pools_.signature(id_), function.parameters().size());
    for (const BlockId id : function.blocks.ids()) {
      block = id;
      place = first_place(function.blocks[id]);
      std::vector<Instruction> instructions = std::exchange(function.blocks[id].instructions, {});
      Terminator exit = std::exchange(function.blocks[id].terminator, {});
      if (!facts_.blocks[id].is_reached) continue;
      function.blocks[id].instructions.reserve(instructions.size());
      for (Instruction& instruction : instructions) lower(std::move(instruction));
      lower(std::move(exit), facts_.blocks[id]);
    }
    tidy(program, function);
  }

 private:
  // Backwards, so that each use comes before its definition.
  void find_needs() {
    is_needed_whole_.resize(function.locals.size());
    const auto need = [&](const ValueList& values) {
      for (const Value value : values) {
        if (value.is_local()) is_needed_whole_[value.local()] = true;
      }
    };
    for (size_t index = function.blocks.size(); index-- > 0;) {
      if (!facts_.blocks[BlockId(index)].is_reached) continue;
      const Block& each = function.blocks[BlockId(index)];
      need(each.terminator.operands);
      for (size_t at = each.instructions.size(); at-- > 0;) {
        const Instruction& use = each.instructions[at];
        if (use.is(Primitive::Within) || use.is(Primitive::NoLarger)) {
          if (!facts_.locals[use.results[0].local()].fits_word) need({use.operands[0]});
        } else if (!use.is_marker() && !use.is(Primitive::Widen) &&
                   !(wrapping_form(use) && is_one_word(use.results[0]))) {
          need(use.operands);
        }
      }
    }
  }

  bool is_one_word(Value result) const {
    const LocalFacts facts = facts_.locals[result.local()];
    return facts.fits_word || facts.fits_unsigned || !is_needed_whole_[result.local()];
  }

  bool is_int(Value value) const { return type_of(value) == int_type || is_general(value); }

  void rename(ValueList& values) {
    for (Value& value : values) {
      if (value.is_constant()) {
        value = constants_[value.constant()];
      } else if (replacements_[value.local()]) {
        value = replacements_[value.local()];
      }
    }
  }

  // An Integer that the runtime has taken apart already has the type that is expected of it.
  void fit(Value& value, bool is_wanted_whole) {
    if (is_int(value)) value = convert(value, is_wanted_whole ? program.integer_type : int_type);
  }

  void fit(std::span<Value> values, std::span<const TypeId> types) {
    for (size_t index = 0; index < values.size(); ++index) fit(values[index], types[index] == program.integer_type);
  }

  void fit_arguments(Instruction& call) {
    const Function& callee = program.functions[call.callee];
    for (size_t index = 0; index < call.operands.size(); ++index) {
      const TypeId declared = callee.locals[callee.parameters()[index].local()];
      fit(call.operands[index], pools_.form(declared, pools_.signature(call.callee), index) == program.integer_type);
    }
  }

  void lower(Instruction instruction) {
    if (instruction.place && !instruction.is_marker()) place = instruction.place;
    rename(instruction.operands);
    const std::span operands(instruction.operands.begin(), instruction.operands.size());
    const auto arguments = [&]() -> const TypeList& { return program.types[type_of(operands[0])].arguments; };
    const auto result_type = [&]() -> TypeId& { return function.locals[instruction.results[0].local()]; };
    if (instruction.op == Op::Call) {
      fit_arguments(instruction);
    } else if (instruction.op == Op::Apply) {
      fit(operands.subspan(1), arguments());
    } else if (instruction.builds()) {
      fit(operands, program.types.variants(type_of(instruction.results[0]))[instruction.variant].fields);
    } else if (instruction.op == Op::Field) {
      // Whatever this value's bounds are, another of its type may need the room.
      result_type() = program.types.variants(type_of(operands[0]))[instruction.variant].fields[instruction.field];
    } else if (instruction.is(Primitive::SlotsGet) || instruction.is(Primitive::SlotsTake)) {
      result_type() = arguments()[0];
    } else if (instruction.op == Op::SetGlobal) {
      fit(operands[0], program.globals[instruction.global].type == program.integer_type);
    } else if (instruction.is(Primitive::SlotsSet)) {
      fit(operands.subspan(2), arguments());
    } else if (instruction.is_marker()) {
      if (program.debug.scopes[instruction.variable].type == int_type) fit(operands[0], false);
    } else if (const Value result = instruction.op == Op::Primitive ? lower_primitive(instruction) : Value()) {
      replacements_[instruction.results[0].local()] = result;
      return;
    }
    function.blocks[block].instructions.push_back(std::move(instruction));
  }

  // None if the instruction stays.
  Value lower_primitive(Instruction& instruction) {
    ValueList& operands = instruction.operands;
    if (operands.empty() || !is_int(operands[0]) || instruction.is(Primitive::KeepAlive)) return {};
    const Value result = instruction.results[0];
    const LocalFacts facts = facts_.locals[result.local()];
    if (instruction.is(Primitive::Pack)) return operands[0];
    if (facts.left_fits) fit(operands[0], false);
    if (facts.right_fits && operands.size() > 1) fit(operands[1], false);
    switch (instruction.primitive) {
      case Primitive::Unpack:
      case Primitive::Within:
      case Primitive::NoLarger: return convert(operands[0], type_of(result));
      case Primitive::Widen: return low(operands[0]);
      case Primitive::Saturate: return facts.left_fits ? low(operands[0]) : saturate(operands[0]);
      case Primitive::IsSmall:
        return facts.left_fits ? program.constants.number(core::true_variant, core::bool_type) : is_small(operands[0]);
      default: return lower_binary(instruction, facts);
    }
  }

  Value lower_binary(const Instruction& instruction, LocalFacts facts) {
    const ValueList& operands = instruction.operands;
    const Value result = instruction.results[0];
    const bool are_words = facts.left_fits && facts.right_fits;
    if (type_of(result) == core::bool_type)
      return are_words ? Value() : compare(instruction.primitive, operands[0], operands[1]);
    if (are_words && facts.fits_word && (facts.keeps_check || !wrapping_form(instruction))) return {};
    if (const std::optional<Primitive> wrapping = wrapping_form(instruction); wrapping && is_one_word(result)) {
      const Value bits = compute(*wrapping, word_type, {low(operands[0]), low(operands[1])});
      const bool has_no_sign = !facts.fits_word && is_needed_whole_[result.local()];
      return has_no_sign ? from_unsigned(bits) : convert(bits, int_type);
    }
    const Value site = operands.size() > 2 ? operands[2] : program.constants.number(0, word_type);
    const Primitive primitive = instruction.is(Primitive::Add) ? Primitive::CheckedAdd : instruction.primitive;
    const TypeId type = facts.fits_word ? word_type : program.integer_type;
    return convert(calculate(primitive, operands[0], operands[1], site, type), type_of(result));
  }

  void lower(Terminator exit, BlockFacts facts) {
    if (exit.place) place = exit.place;
    rename(exit.operands);
    if (exit.kind == Exit::Return) fit(exit.operands[0], function.results[0] == program.integer_type);
    for (size_t index = 0; exit.kind == Exit::Jump && index < exit.operands.size(); ++index)
      fit(exit.operands[index], is_general(function.blocks[exit.target].parameters[index]));
    if (exit.kind == Exit::Switch && is_int(exit.operands[0])) {
      if (!facts.subject_fits) require_small(exit.operands[0], exit.target);
      fit(exit.operands[0], false);
    }
    function.blocks[block].terminator = std::move(exit);
  }

  Pools& pools_;
  FunctionId id_;
  const FunctionFacts& facts_;
  const Table<ConstantId, Value>& constants_;
  Table<LocalId, Value> replacements_;
  Table<LocalId, bool> is_needed_whole_;
};

// Makes the table anew, and gives what each constant has become.
Table<ConstantId, Value> lower_constants(Program& program) {
  const Constants old = std::exchange(program.constants, {});
  Function nowhere;
  IntWriter writer(program, nowhere, nullptr);
  Table<ConstantId, Value> lowered;
  for (const ConstantId id : IdRange<ConstantId>{old.size()}) {
    Constant constant = old[id];
    for (Value& field : constant.fields) field = lowered[field.constant()];
    if (constant.is_large_int()) {
      lowered.add(constant.fields[0]);
      continue;
    }
    const core::Type& type = program.types[constant.type];
    for (size_t index = 0; index < constant.fields.size(); ++index) {
      const TypeId wanted = type.kind == TypeKind::Slots
                                ? type.arguments[0]
                                : program.types.variants(constant.type)[constant.value].fields[index];
      if (wanted == int_type || wanted == program.integer_type)
        constant.fields[index] = writer.convert(constant.fields[index], wanted);
    }
    lowered.add(program.constants.intern(std::move(constant)));
  }
  for (Global& global : program.globals)
    global.initial = writer.convert(lowered[global.initial.constant()], global.type);
  return lowered;
}

}  // namespace

void lower_integers(Program& program, OptLevel level) {
  Pools pools(program);
  const Table<FunctionId, FunctionFacts> facts = survey_integers(program, pools);
  pools.change_types();
  if (program.integer_type) {
    program.layouts.start_again(program.types.variants(program.integer_type)[0].fields[core::digits_field]);
  }
  const Table<ConstantId, Value> constants = lower_constants(program);
  std::map<Primitive, FunctionId> shared;
  // No function may move while it is being lowered, and at most one is added for each primitive.
  program.functions.reserve(facts.size() + std::to_underlying(Primitive::Identical) + 1);
  for (const FunctionId id : facts.ids()) {
    if (facts[id].blocks.empty()) {
      program.functions[id] = {};
      continue;
    }
    const bool saves_space = level == OptLevel::Oz || program.functions[id].locals.size() > most_values_with_fast_paths;
    const IntWriter writer(program, program.functions[id], saves_space ? &shared : nullptr);
    FunctionLowerer(writer, pools, id, facts[id], constants).run();
  }
  program.ints_grow = false;
  for (const core::Hook hook : core::late_hooks) {
    if (core::is_int_hook(hook)) program.hooks[hook] = {};
  }
}

}  // namespace xo::mir

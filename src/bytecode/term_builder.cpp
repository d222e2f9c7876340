#include "bytecode/term_builder.hpp"

#include <algorithm>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "bytecode/operations.hpp"
#include "core/integers.hpp"

namespace xo::bytecode {
namespace {

using core::Primitive;

std::optional<Word> fold(Opcode opcode, Word first, Word last) {
  const bool divides = opcode >= Opcode::Quotient && opcode <= Opcode::UnsignedRemainder;
  if (divides && (last == 0 || last == to_word(-1))) return std::nullopt;
  switch (opcode) {
#define XO_UNARY(name, type, result) \
  case Opcode::name: return compute(Is<Opcode::name>(), last);
#define XO_BINARY(name, type, result) \
  case Opcode::name: return compute(Is<Opcode::name>(), first, last);
#include "bytecode/instructions.def"
    default: return std::nullopt;
  }
}

// For each primitive, the instruction of the same name.
constexpr std::array namesakes = [] {
  const auto find = [](std::string_view name) -> std::optional<Opcode> {
    const auto form = std::ranges::find(forms, name, &Form::name);
    return form == forms.end() ? std::nullopt : std::optional(static_cast<Opcode>(form - forms.begin()));
  };
  return std::array{
#define XO_PRIMITIVE(name, ...) find(#name),
#include "core/primitives.def"
  };
}();

Opcode namesake(Primitive primitive) {
  // The machine counts nothing.
  if (primitive == Primitive::SlotsFill) return Opcode::SlotsSet;
  const std::optional<Opcode> opcode = namesakes[std::to_underlying(primitive)];
  if (!opcode) bug(concat("the virtual machine has no primitive ", core::name_of(primitive)));
  return *opcode;
}

// In the order of Scheduling.
constexpr std::array scheduling_primitives{Primitive::Poll,     Primitive::Budget,  Primitive::SetBudget,
                                           Primitive::SetPause, Primitive::Suspend, Primitive::SavedFrames,
                                           Primitive::Catches,  Primitive::Resume};

// None for a type that fills the word.
std::optional<Opcode> narrowing_to(core::TypeId sized) {
  using enum Opcode;
  const NumberFormat& format = core::format_of(sized);
  if (format.is_float) return ToF32;
  switch (format.bits) {
    case 8: return format.is_signed ? ToI8 : ToU8;
    case 16: return format.is_signed ? ToI16 : ToU16;
    case 32: return format.is_signed ? ToI32 : ToU32;
    default: return std::nullopt;
  }
}

}  // namespace

TermId TermBuilder::add(Term term) {
  term.line = line;
  return body.terms.add(std::move(term));
}

TermId TermBuilder::variable(bool is_reference, bool is_mutable) {
  body.is_mutable.push_back(is_mutable);
  return add({Kind::Variable, is_reference, body.is_mutable.size() - 1});
}

TermId TermBuilder::bind(TermList& steps, TermId value, bool is_mutable) {
  const TermId bound = variable(body[value].is_reference, is_mutable);
  steps.push_back(add({Kind::Let, false, body[bound].value, {value}}));
  return bound;
}

TermId TermBuilder::sequence(TermList steps, TermId last) {
  if (steps.empty()) return last;
  steps.push_back(last);
  return add({Kind::Sequence, body[last].is_reference, 0, std::move(steps)});
}

TermId TermBuilder::operation(Opcode opcode, TermList inputs, Word operand, bool is_reference) {
  const auto is_known = [&](TermId input) { return is_constant(input); };
  if (!inputs.empty() && std::ranges::all_of(inputs, is_known)) {
    if (const auto result = fold(opcode, body[inputs[0]].value, body[inputs.back()].value)) return constant(*result);
  }
  const bool adds = opcode == Opcode::Add || opcode == Opcode::Subtract;
  if (adds && is_constant(inputs[1]) && body[inputs[1]].value == 0) return inputs[0];
  if (opcode == Opcode::Not && body[inputs[0]].is(Opcode::Not)) return body[inputs[0]].children[0];
  return add({Kind::Operation, is_reference, operand, std::move(inputs), opcode});
}

Word TermBuilder::tag(core::TypeId type, Word variant) {
  if (compiler_.program.types[type].kind != core::TypeKind::Function) return variant;
  const core::Variant& closure = compiler_.program.types.variants(type)[variant];
  return compiler_.request(closure.code, closure.fields.size()).index;
}

TermId TermBuilder::tag(TermId cell) {
  return is_constant(cell) ? constant(tag_of(compiler_.builder.cell(body[cell].value)))
                           : operation(Opcode::Tag, {cell});
}

ShapeId TermBuilder::row_shape(core::TypeId slots) {
  return compiler_.is_reference(compiler_.program.types[slots].arguments[0]) ? reference_row_shape : number_row_shape;
}

TermId TermBuilder::construct(const core::Function& source, const core::Node& node, TermList fields) {
  if (node.type == core::nil_type) return nothing();
  const Representation representation = compiler_.representation(node.type);
  if (representation == Representation::Number) return constant(node.variant);
  if (representation == Representation::Nullable && fields.empty()) return constant(0, true);

  if (!std::ranges::all_of(fields, [&](TermId field) { return is_constant(field); })) {
    size_t last = fields.size() - 1;
    while (last > 0 && body.is_stable(fields[last])) --last;
    const bool is_recursive = source.nodes[node.children[last]].type == node.type;
    return add({Kind::Make, true, tag(node.type, node.variant), std::move(fields), {}, is_recursive});
  }
  ShapeId shape = empty_shape;
  std::vector<Word> words;
  for (const TermId field : fields) {
    shape = compiler_.builder.extend(shape, body[field].is_reference);
    words.push_back(body[field].value);
  }
  if (compiler_.program.types[node.type].kind == core::TypeKind::Slots)
    return constant(compiler_.builder.add_cell(row_shape(node.type), words.size(), words), true);
  return constant(compiler_.builder.add_cell(shape, tag(node.type, node.variant), words), true);
}

TermId TermBuilder::field(TermId cell, Word index, bool is_reference) {
  if (!is_constant(cell)) return operation(Opcode::Field, {cell}, index, is_reference);
  // A constant of another variant can reach here in code that never runs.
  const Word number = body[cell].value;
  if (number == 0) return stop(Ending::Trapped);
  const Word* words = compiler_.builder.cell(number);
  const Shapes& shapes = compiler_.image().shapes;
  bool holds_reference = false;
  for_each_place(shape_of(words), shapes, [&](size_t place) { holds_reference |= place == index; });
  if (index + 1 >= words_in(words, shapes) || holds_reference != is_reference) return stop(Ending::Trapped);
  return constant(words[1 + index], is_reference);
}

TermId TermBuilder::primitive(const core::Function& source, const core::Node& node, TermList inputs) {
  if (takes_or_gives_int(source, node)) return int_primitive(node, std::move(inputs));
  const Primitive primitive = node.primitive();
  const bool is_reference = compiler_.is_reference(node.type);
  if (primitive >= Primitive::Peek && primitive <= Primitive::MemoryGrow)
    return memory_primitive(primitive, std::move(inputs));
  if (const auto step = std::ranges::find(scheduling_primitives, primitive); step != scheduling_primitives.end())
    return operation(Opcode::Schedule, std::move(inputs), step - scheduling_primitives.begin(), is_reference);
  switch (primitive) {
    case Primitive::Widen:
    case Primitive::BoolToWord:
    case Primitive::FloatToBits:
    case Primitive::FloatFromBits:
    case Primitive::Pack:
    case Primitive::Unpack:
    case Primitive::Within:
    case Primitive::NoLarger: return inputs[0];
    case Primitive::IsUnboxed:
      return operation(Opcode::UnsignedLess,
                       {operation(Opcode::Add, {inputs[0], constant(reference_mark / 2)}), constant(reference_mark)});
    case Primitive::Narrow: {
      const std::optional<Opcode> opcode = narrowing_to(node.type);
      return opcode ? operation(*opcode, std::move(inputs)) : inputs[0];
    }
    case Primitive::BufferIsBare: return constant(core::false_variant);
    case Primitive::BufferCapacity:
    case Primitive::SlotsLength: return tag(inputs[0]);
    case Primitive::SlotsNew:
    case Primitive::SlotsSplice:
      return operation(namesake(primitive), std::move(inputs), row_shape(node.type).index, true);
    // Nothing is gained by leaving a slot blank.
    case Primitive::SlotsTake: return operation(Opcode::SlotsGet, std::move(inputs), 0, is_reference);
    // The machine reports failures itself, so the code that has these is dead.
    case Primitive::SitePaths:
    case Primitive::Unwinds:
    case Primitive::Trap: return stop(Ending::Trapped);
    // Only the REPL leaves these two open.
    case Primitive::Spawns:
    case Primitive::AsksProcesses:
    case Primitive::IsSuspending:
    case Primitive::IsInterpreted: return constant(core::true_variant);
    // A constant of a native program can get here.
    case Primitive::HasThreads: return constant(core::false_variant);
    case Primitive::EndRun:
    case Primitive::EndRunWithMessage: return operation(Opcode::Fail, std::move(inputs));
    case Primitive::Attempt: return operation(Opcode::Landing, std::move(inputs), 0, is_reference);
    // It makes a buffer, and like any instruction that does, takes a number in the accumulator.
    case Primitive::StackTrace: return operation(Opcode::StackTrace, {constant(0)}, 0, true);
    default: return operation(namesake(primitive), std::move(inputs), 0, is_reference);
  }
}

TermId TermBuilder::number(Word value, core::TypeId type) {
  if (compiler_.representation(type) != Representation::GrowingInt) return constant(value);
  if (!is_large(value)) return constant(value, true);
  ImageBuilder& builder = compiler_.builder;
  const std::array fields{value, builder.add_cell(empty_shape, core::small_variant, {})};
  return constant(builder.add_cell(builder.extend(builder.extend(empty_shape, false), true), 0, fields), true);
}

bool TermBuilder::takes_or_gives_int(const core::Function& source, const core::Node& node) const {
  if (!compiler_.program.ints_grow || !core::general_form(node.primitive())) return false;
  return (node.is(Primitive::Narrow) ? node.type : source.nodes[node.children[0]].type) == core::int_type;
}

TermId TermBuilder::guarded(Opcode opcode, Primitive primitive, TermList inputs) {
  const core::FunctionId general = compiler_.program.hooks[core::general_form(primitive).value()];
  if (inputs.size() < compiler_.program.functions[general].parameters.size()) inputs.push_back(constant(0));
  return add({Kind::Guarded, false, compiler_.request(general).index, std::move(inputs), opcode});
}

TermId TermBuilder::int_primitive(const core::Node& node, TermList inputs) {
  const Primitive primitive = node.primitive();
  const auto is_known = [&](TermId input) { return is_constant(input) && !is_large(body[input].value); };
  switch (primitive) {
    case Primitive::IsSmall:
      return is_known(inputs[0]) ? constant(core::true_variant) : guarded(Opcode::Const, primitive, inputs);
    case Primitive::Narrow:
    case Primitive::Widen:
    case Primitive::Saturate:
      return is_known(inputs[0]) ? number(body[inputs[0]].value, node.type)
                                 : guarded(Opcode::JumpIfLarge, primitive, inputs);
    case Primitive::Add:
    case Primitive::CheckedAdd: return guarded(Opcode::SmallAdd, primitive, inputs);
    case Primitive::CheckedSubtract: return guarded(Opcode::SmallSubtract, primitive, inputs);
    case Primitive::CheckedMultiply: return guarded(Opcode::SmallMultiply, primitive, inputs);
    default: break;
  }
  // No reference is the same word as a small number.
  if (primitive == Primitive::Identical && (is_known(inputs[0]) || is_known(inputs[1])))
    return operation(Opcode::Identical, inputs);
  if (node.type != core::bool_type || !is_known(inputs[1])) return guarded(namesake(primitive), primitive, inputs);
  const TermId left = is_known(inputs[0]) ? inputs[0] : guarded(Opcode::JumpIfLarge, Primitive::Saturate, {inputs[0]});
  return operation(namesake(primitive), {left, inputs[1]});
}

TermId TermBuilder::memory_primitive(Primitive primitive, TermList inputs) {
  if (compiler_.purpose == Purpose::Constants) return stop(Ending::UsedTheSystem);
  const auto address = [&] { return operation(Opcode::Add, inputs.first(2)); };
  switch (primitive) {
    case Primitive::Peek: return operation(Opcode::Peek, {address()}, 4);
    case Primitive::PeekAddress: return operation(Opcode::Peek, {address()}, 8);
    // The machine has no vectors, so the code that has these is dead.
    case Primitive::LanesSame:
    case Primitive::LanesEqual:
    case Primitive::LanesLess: return stop(Ending::Trapped);
    case Primitive::Poke: return operation(Opcode::Poke, {address(), inputs[2]}, 4);
    case Primitive::PokeAddress: return operation(Opcode::Poke, {address(), inputs[2]}, 8);
    default: return operation(namesake(primitive), std::move(inputs));
  }
}

}  // namespace xo::bytecode

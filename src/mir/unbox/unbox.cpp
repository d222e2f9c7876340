// Splits each value into the slots of its layout. Building and reading an inline value then takes no instruction.
//
//   r: Result(Int, String) = f()            tag, n, buffer, start, end = f()
//   switch r { Ok: b1, else b2 }      =>    switch tag { 0: b1, else b2 }
//   b1: x = r.Ok.0; return Some(x)          b1: return 0, n
//
// A slot that a variant does not use is zero or null, so each reference can be counted without looking at the tag.
#include "mir/unbox/unbox.hpp"

#include <algorithm>
#include <utility>

namespace xo::mir {
namespace {

class Unboxer {
 public:
  explicit Unboxer(Program& program) : program_(program), layouts_(program.layouts) {}

  void run() {
    // A constant's fields come before it, so a long list needs no recursion.
    for (ConstantId id : IdRange<ConstantId>{program_.constants.size()})
      constants_.add(split_constant(program_.constants[id]));
    split_globals();
    for (Function& function : program_.functions) {
      if (function.is_live()) function = split_function(function);
    }
  }

 private:
  ValueList zeros(TypeId type) {
    ValueList slots;
    for (TypeId slot : layouts_.slots(type)) {
      slots.push_back(core::is_number(slot) ? program_.constants.number(0, slot) : program_.constants.blank(slot));
    }
    return slots;
  }

  ValueList assemble(TypeId type, uint32_t variant, const ValueList& fields) {
    ValueList slots = zeros(type);
    if (layouts_.has_tag(type)) slots[0] = program_.constants.number(variant, core::u32_type);
    const VariantLayout& layout = layouts_.variant(type, variant);
    for (size_t index = 0; index < fields.size(); ++index) slots[layout.places[index]] = fields[index];
    return slots;
  }

  ValueList split_constant(const Constant& constant) {
    if (constant.is_blank) return zeros(constant.type);
    ValueList fields = split(constant.fields);
    if (!program_.types.has_variants(constant.type) || layouts_.is_reference(constant.type)) {
      return {program_.constants.intern({layouts_.slots(constant.type)[0], constant.value, std::move(fields)})};
    }
    return assemble(constant.type, static_cast<uint32_t>(constant.value), fields);
  }

  void split_globals() {
    Table<GlobalId, Global> slots;
    for (const Global& global : program_.globals) {
      first_slots_.add(GlobalId(slots.size()));
      for (Value initial : constants_[global.initial.constant()]) {
        slots.add({global.name, program_.constants[initial].type, initial, global.is_mutable, global.home,
                   global.is_per_thread});
      }
    }
    program_.globals = std::move(slots);
    for (Export& exported : program_.exports) {
      if (exported.global) exported.global = first_slots_[exported.global];
    }
  }

  const ValueList& split(Value value) const {
    return value.is_local() ? locals_[value.local()] : constants_[value.constant()];
  }

  ValueList split(const ValueList& values) const {
    ValueList slots;
    for (Value value : values) slots.append(split(value));
    return slots;
  }

  // Makes a local for each slot of each of these.
  ValueList define(const ValueList& values) {
    for (Value value : values) {
      for (TypeId slot : layouts_.slots(source_->locals[value.local()]))
        locals_[value.local()].push_back(target_.add_local(slot));
    }
    return split(values);
  }

  // What a call gave, and its variant.
  struct Outcome {
    Value result;
    uint32_t variant = 0;
  };

  // For each block that a switch on a call's result leads to, if that result is only taken apart.
  Table<BlockId, Outcome> find_outcomes(const Function& function) {
    Table<BlockId, Outcome> outcomes(function.blocks.size());
    if (!program_.target.counts_references() || function.blocks.size() == 1) return outcomes;
    Table<LocalId, bool> is_taken_apart(function.locals.size());
    Table<BlockId, uint32_t> entries(function.blocks.size());
    const auto keep_whole = [&](const ValueList& values) {
      for (const Value value : values) {
        if (value.is_local()) is_taken_apart[value.local()] = false;
      }
    };
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.op != Op::Field) keep_whole(instruction.operands);
        if (instruction.is_call()) is_taken_apart[instruction.results[0].local()] = true;
      }
      if (block.terminator.kind != Exit::Switch) keep_whole(block.terminator.operands);
      for_each_successor(block.terminator, [&](BlockId next) { ++entries[next]; });
    }
    for (const Block& block : function.blocks) {
      const Terminator& exit = block.terminator;
      if (exit.kind != Exit::Switch || !exit.operands[0].is_local() || !is_taken_apart[exit.operands[0].local()])
        continue;
      const TypeId type = function.locals[exit.operands[0].local()];
      if (!program_.types.has_variants(type) || layouts_.is_reference(type)) continue;
      const size_t variants = program_.types.variants(type).size();
      for (uint32_t variant = 0; variant < variants; ++variant) {
        const BlockId target = exit.target_for(variant);
        if (entries[target] == 1 && (target != exit.target || exit.cases.size() + 1 == variants))
          outcomes[target] = {exit.operands[0], variant};
      }
    }
    return outcomes;
  }

  // They are null, and would otherwise be released.
  void forget_unused_slots(Outcome outcome) {
    const VariantLayout& layout = layouts_.variant(program_.type_of(*source_, outcome.result), outcome.variant);
    const ValueList& slots = split(outcome.result);
    for (uint32_t place = 0; place < slots.size(); ++place) {
      if (layouts_.is_reference(program_.type_of(target_, slots[place])) &&
          !std::ranges::contains(layout.places, place))
        emit({.op = Op::Forget, .operands = {slots[place]}});
    }
  }

  Function split_function(const Function& source) {
    source_ = &source;
    target_ = {.info = source.info, .results = layouts_.slots(source.results[0]), .scope = source.scope};
    target_.is_left_plain = source.is_left_plain;
    target_.blocks.reserve(source.blocks.size());
    locals_ = Table<LocalId, ValueList>(source.locals.size());
    const Table<BlockId, Outcome> outcomes = find_outcomes(source);
    for (const BlockId id : source.blocks.ids()) {
      const Block& block = source.blocks[id];
      block_ = {.parameters = define(block.parameters), .is_cold = block.is_cold};
      if (outcomes[id].result) forget_unused_slots(outcomes[id]);
      block_.instructions.reserve(block.instructions.size());
      for (const Instruction& instruction : block.instructions) {
        const size_t first = block_.instructions.size();
        split_instruction(instruction);
        for (Instruction& part : std::span(block_.instructions).subspan(first)) part.place = instruction.place;
      }
      block_.terminator = block.terminator;
      block_.terminator.operands = split(block.terminator.operands);
      // The first slot is the tag, the number or the reference.
      if (block.terminator.kind == Exit::Switch) block_.terminator.operands.truncate(1);
      target_.blocks.add(std::move(block_));
    }
    return std::move(target_);
  }

  void emit(Instruction instruction) { block_.instructions.push_back(std::move(instruction)); }

  void split_instruction(const Instruction& instruction) {
    ValueList operands = split(instruction.operands);
    if (instruction.op == Op::Field) return split_field(instruction, operands);
    if (instruction.op == Op::Global || instruction.op == Op::SetGlobal)
      return split_global_access(instruction, operands);
    Instruction part = instruction;
    part.inlined_by = {};
    if (instruction.builds()) {
      const LocalId result = instruction.results[0].local();
      const TypeId type = source_->locals[result];
      if (!layouts_.is_reference(type)) {
        locals_[result] = assemble(type, instruction.variant, operands);
        return;
      }
      part.field = layouts_.variant(type, instruction.variant).field_starts[instruction.field];
    } else if (instruction.op == Op::Fill) {
      const TypeId type = program_.type_of(*source_, instruction.operands[1]);
      part.field = layouts_.variant(type, instruction.variant).field_starts[instruction.field];
    } else if (converts_within_slot(instruction)) {
      locals_[instruction.results[0].local()] = std::move(operands);
      return;
    }
    part.results = define(instruction.results);
    part.operands = std::move(operands);
    emit(std::move(part));
  }

  bool converts_within_slot(const Instruction& instruction) {
    if (!instruction.is(Primitive::Widen) && !instruction.is(Primitive::Narrow)) return false;
    return layouts_.slots(program_.type_of(*source_, instruction.operands[0])) ==
           layouts_.slots(program_.type_of(*source_, instruction.results[0]));
  }

  void split_field(const Instruction& read, const ValueList& record) {
    TypeId type = program_.type_of(*source_, read.operands[0]);
    const VariantLayout& layout = layouts_.variant(type, read.variant);
    uint32_t slot = layout.field_starts[read.field];
    if (layouts_.is_reference(type)) {
      for (Value result : define(read.results))
        emit({.op = Op::Field, .variant = read.variant, .field = slot++, .results = {result}, .operands = record});
      return;
    }
    for (; slot < layout.field_starts[read.field + 1]; ++slot)
      locals_[read.results[0].local()].push_back(record[layout.places[slot]]);
  }

  void split_global_access(const Instruction& access, const ValueList& operands) {
    uint32_t global = first_slots_[access.global].index;
    for (Value result : define(access.results))
      emit({.op = Op::Global, .global = GlobalId(global++), .results = {result}});
    // Storing a blank is only to let go of references.
    bool lets_go =
        !operands.empty() && access.operands[0].is_constant() && program_.constants[access.operands[0]].is_blank;
    for (Value operand : operands) {
      if (!lets_go || program_.constants[operand].is_blank)
        emit({.op = Op::SetGlobal, .global = GlobalId(global), .operands = {operand}});
      ++global;
    }
  }

  Program& program_;
  Layouts& layouts_;
  Table<ConstantId, ValueList> constants_;
  Table<GlobalId, GlobalId> first_slots_;

  const Function* source_ = nullptr;
  Function target_;
  Block block_;
  Table<LocalId, ValueList> locals_;
};

}  // namespace

void unbox(Program& program) {
  Unboxer(program).run();
}

}  // namespace xo::mir

#include <algorithm>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/signatures.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/passes.hpp"
#include "mir/verify/balance.hpp"

namespace xo::mir {
namespace {

class Verifier {
 public:
  Verifier(Program& program, const Function& function)
      : program_(program), function_(function), homes_(function.locals.size()) {}

  void run() {
    Table<BlockId, BlockList> predecessors = find_predecessors(function_);
    expect(predecessors[entry_block].empty(), "the entry has a predecessor");
    for (here_ = BlockId(1); here_.index < function_.blocks.size(); ++here_.index) {
      expect(!predecessors[here_].empty() && predecessors[here_][0] < here_, "the blocks are out of order");
    }
    Flow flow(function_);
    for (BlockId id : function_.blocks.ids()) {
      here_ = id;
      const Block& block = function_.blocks[id];
      define(block.parameters);
      for (const Instruction& instruction : block.instructions) {
        use(flow, instruction.operands);
        define(instruction.results);
        check_form(instruction);
        check_types(instruction);
        expect(!instruction.is_tail_call || &instruction == call_in_tail_position(block), "work follows a tail call");
      }
      use(flow, block.terminator.operands);
      check_terminator(flow, block.terminator);
    }
  }

 private:
  void expect(bool holds, std::string_view rule) const {
    if (!holds) bug(concat("invalid MIR in ", function_.info.name, ", block ", here_.index, ": ", rule));
  }

  void define(const ValueList& values) {
    for (Value value : values) {
      expect(value.is_local() && !homes_[value.local()], "a local is defined twice");
      homes_[value.local()] = here_;
      expect(program_.form != Form::Memory || core::is_number(function_.locals[value.local()]),
             "a lowered value is not a number");
    }
  }

  void use(const Flow& flow, const ValueList& values) const {
    for (Value value : values) {
      expect(value.is_constant() ||
                 (value.is_local() && homes_[value.local()] && flow.dominates(homes_[value.local()], here_)),
             "a local is used where its definition does not dominate");
    }
  }

  TypeList types_of(const Function& function, std::span<const Value> values) const {
    TypeList types;
    for (Value value : values) types.push_back(program_.type_of(function, value));
    return types;
  }

  void expect_types(std::span<const Value> values, const TypeList& expected, std::string_view what) const {
    if (types_of(function_, values) != expected) expect(false, concat("wrong types in ", what));
  }

  const TypeList& fields_of(Value value, uint32_t variant) const {
    TypeId type = program_.type_of(function_, value);
    return program_.is_unboxed() ? program_.layouts.variant(type, variant).slots
                                 : program_.types.variants(type).at(variant).fields;
  }

  void check_form(const Instruction& instruction) const {
    const OpInfo& info = info_of(instruction.op);
    bool belongs = info.first_form <= program_.form && program_.form <= info.last_form;
    if (instruction.op == Op::Primitive) {
      const core::Stage stage = core::info_of(instruction.primitive).stage;
      belongs = stage == core::Stage::Machine || (stage == core::Stage::Cells && program_.form != Form::Memory) ||
                (stage == core::Stage::Integers && program_.form == Form::Values) ||
                (stage == core::Stage::Unwinding && program_.form <= Form::Slots);
    }
    if (!belongs) expect(false, concat(name_of(instruction), " does not belong in this form"));
  }

  static std::string_view name_of(const Instruction& instruction) {
    return instruction.op == Op::Primitive ? core::name_of(instruction.primitive) : info_of(instruction.op).name;
  }

  TypeList represent(TypeId type) const {
    return program_.is_unboxed() ? program_.layouts.slots(type) : TypeList{type};
  }

  void check_apply(const Instruction& apply) const {
    const TypeId closure = program_.type_of(function_, apply.operands[0]);
    const TypeList& signature = program_.types[closure].arguments;
    TypeList operands{closure};
    for (const TypeId parameter : signature.first(signature.size() - 1)) operands.append(represent(parameter));
    expect_types(apply.operands, operands, "a closure's arguments");
    expect_types(apply.results, represent(signature.back()), "a closure's results");
  }

  void check_access(const Instruction& access) const {
    const TypeList types = types_of(function_, access.operands);
    const TypeId address = core::address_type_of(program_.target);
    expect(types[0] == address || program_.layouts.slots(types[0])[0] == core::word_type, "an address is not one");
    const TypeId value = access.op == Op::Load ? program_.type_of(function_, access.results[0]) : types[1];
    expect(value == access.stored || (!core::is_floating(access.stored) && core::is_number(value) &&
                                      program_.layouts.slots(value)[0] == core::word_type),
           "wrong types in a load or a store");
  }

  void check_types(const Instruction& instruction) const {
    const ValueList& operands = instruction.operands;
    switch (instruction.op) {
      case Op::Primitive:
        if (!core::fits_signature(program_.types, instruction.primitive, types_of(function_, operands),
                                  types_of(function_, instruction.results),
                                  [&](TypeId type) { return represent(type); }))
          expect(false, concat("wrong types in ", name_of(instruction)));
        return;
      case Op::Call: {
        const Function& callee = program_.functions[instruction.callee];
        expect(callee.is_live(), "a removed function is called");
        expect_types(operands, types_of(callee, callee.parameters()), "a call's arguments");
        return expect_types(instruction.results, callee.results, "a call's results");
      }
      case Op::Flagged:
        expect_types(operands, {core::word_type, core::word_type}, "flagged arithmetic");
        return expect_types(instruction.results, {core::word_type, core::u32_type}, "flagged arithmetic");
      case Op::Apply: return check_apply(instruction);
      case Op::Construct:
      case Op::OpenCell:
        return expect_types(operands.first(operands.size() - (instruction.reuses ? 1 : 0)),
                            fields_of(instruction.results[0], instruction.variant), "a constructor");
      case Op::Field:
        return expect_types(instruction.results, {fields_of(operands[0], instruction.variant)[instruction.field]},
                            "a field");
      case Op::Replace:
        return expect_types(operands.from(1), {fields_of(operands[0], instruction.variant)[instruction.field]},
                            "a replacement");
      case Op::Dismantle:
        return expect_types(operands.from(1), fields_of(operands[0], instruction.variant), "a dismantle");
      case Op::Global:
      case Op::SetGlobal:
        return expect_types(instruction.op == Op::Global ? instruction.results : operands,
                            {program_.globals[instruction.global].type}, "a global");
      case Op::Load:
      case Op::Store: return check_access(instruction);
      default: return;
    }
  }

  void check_terminator(const Flow& flow, const Terminator& terminator) const {
    if (terminator.kind == Exit::Return) expect_types(terminator.operands, function_.results, "a return");
    expect(std::ranges::is_sorted(terminator.cases, {}, &Case::key), "the cases are not sorted");
    for_each_successor(terminator, [&](BlockId next) {
      expect(next > here_ || flow.dominates(next, here_), "a loop has two entries");
      expect_types(terminator.kind == Exit::Jump ? terminator.operands : ValueList(),
                   types_of(function_, function_.blocks[next].parameters), "a jump");
    });
  }

  Program& program_;
  const Function& function_;
  Table<LocalId, BlockId> homes_;
  BlockId here_ = entry_block;
};

}  // namespace

void verify(Program& program) {
  for (const Function& function : program.functions) {
    if (!function.is_live()) continue;
    Verifier(program, function).run();
    if (program.form == Form::Counted && !function.info.import) verify_balance(program, function);
  }
}

}  // namespace xo::mir

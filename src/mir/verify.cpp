#include <algorithm>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "mir/flow.hpp"
#include "mir/passes.hpp"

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
    return program_.is_unboxed ? program_.layouts.variant(type, variant).slots
                               : program_.types.variants(type).at(variant).fields;
  }

  void check_types(const Instruction& instruction) const {
    if (instruction.op == Op::Call) {
      const Function& callee = program_.functions[instruction.function()];
      expect(callee.is_live(), "a removed function is called");
      expect_types(instruction.operands, types_of(callee, callee.parameters()), "a call's arguments");
      expect_types(instruction.results, callee.results, "a call's results");
    } else if (instruction.builds()) {
      expect_types(instruction.operands.first(instruction.operands.size() - (instruction.reuses ? 1 : 0)),
                   fields_of(instruction.results[0], instruction.variant), "a constructor");
    } else if (instruction.op == Op::Field) {
      expect_types(instruction.results, {fields_of(instruction.operands[0], instruction.variant)[instruction.target]},
                   "a field");
    } else if (instruction.op == Op::Global || instruction.op == Op::SetGlobal) {
      expect_types(instruction.op == Op::Global ? instruction.results : instruction.operands,
                   {program_.globals[instruction.global()].type}, "a global");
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
    if (function.is_live()) Verifier(program, function).run();
  }
}

}  // namespace xo::mir

// Folds callers before their callees, so that a parameter which every call gives the same constant becomes that
// constant. A program that only ever divides by small numbers loses long division in this way.
#include <ranges>

#include "mir/analysis/call_graph.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

class ProgramFolder {
 public:
  ProgramFolder(Program& program, const Symbols& symbols)
      : program_(program), symbols_(symbols), given_(program.functions.size()) {}

  void run() {
    const Reach reach = find_reach(program_);
    const Graph calls = direct_calls(program_);
    for (const Component& component : components(calls) | std::views::reverse) {
      for (const uint32_t member : component) {
        const FunctionId id(member);
        Function& function = program_.functions[id];
        if (reach.call_counts[id] == 0) continue;
        const bool has_other_callers = reach.call_counts[id] == many_calls || component.size() > 1;
        if (!has_other_callers && !given_[id]) continue;
        if (!has_other_callers && !program_.target.is_split) fix_parameters(id);
        clean_up(program_, symbols_, function);
        note_calls(id, false);
      }
    }
  }

 private:
  void note_calls(FunctionId caller, bool only_of_itself) {
    const Function& function = program_.functions[caller];
    for (const Block& block : function.blocks) {
      for (const Instruction& call : block.instructions) {
        if (call.op != Op::Call || (call.callee == caller) != only_of_itself) continue;
        ValueList& given = given_[call.callee] ? *given_[call.callee] : given_[call.callee].emplace(call.operands);
        for (size_t index = 0; index < given.size(); ++index) {
          const Value argument = call.operands[index];
          if (only_of_itself && argument == function.parameters()[index]) continue;
          if (argument != given[index] || argument.is_local()) given[index] = {};
        }
      }
    }
  }

  void fix_parameters(FunctionId id) {
    note_calls(id, true);
    Function& function = program_.functions[id];
    Renaming renaming(function);
    for (const auto [parameter, constant] : std::views::zip(function.parameters(), given_[id].value_or(ValueList()))) {
      if (constant && !program_.constants[constant].is_blank) renaming.replace(parameter, constant);
    }
    renaming.apply(function);
  }

  Program& program_;
  const Symbols& symbols_;
  // Once a function has a call: for each parameter, the constant that all calls give it, if there is one.
  Table<FunctionId, std::optional<ValueList>> given_;
};

}  // namespace

void fold_program(Program& program, const Symbols& symbols) {
  ProgramFolder(program, symbols).run();
  remove_dead_functions(program);
}

}  // namespace xo::mir

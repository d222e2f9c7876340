// What passes between threads is copied, and each has its own variables. No program can tell, unless its processes
// share a variable or a mutable cell, or call C.
#include <algorithm>

#include "mir/unwind/plan.hpp"
#include "mir/unwind/unwind.hpp"

namespace xo::mir {
namespace {

bool needs_one_thread(const Program& program, const Function& function) {
  if (function.info.import) return function.info.import->module != core::runtime_library;
  const auto is_shared = [&](const Instruction& instruction) {
    return instruction.global && program.globals[instruction.global].is_mutable &&
           !program.globals[instruction.global].is_per_thread;
  };
  return std::ranges::any_of(function.blocks,
                             [&](const Block& block) { return std::ranges::any_of(block.instructions, is_shared); });
}

// Whether a message, or what a new process captures, can lead to a mutable cell.
bool shares_cells(Program& program) {
  Graph holds(program.types.size());
  for (const Function& function : program.functions) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (!instruction.builds() && !instruction.is(Primitive::SlotsSet)) continue;
        const Value whole = instruction.builds() ? instruction.results[0] : instruction.operands[0];
        for (const Value part : instruction.operands)
          holds[program.type_of(function, whole).index].push_back(program.type_of(function, part).index);
      }
    }
  }
  const std::vector<bool> crosses = reached_from(holds, {frame_type(program).index, program.box_type.index});
  for (const TypeId type : IdRange<TypeId>{crosses.size()}) {
    if (crosses[type.index] && program.types.is_cell(type)) return true;
  }
  return false;
}

}  // namespace

void decide_threads(Program& program) {
  const UnwindPlan plan(program);
  program.has_threads = !shares_cells(program);
  for (const FunctionId id : program.functions.ids()) {
    if (plan.is_below_frame(id) && needs_one_thread(program, program.functions[id])) program.has_threads = false;
  }
  for (Function& function : program.functions) answer(program, function, Primitive::HasThreads, program.has_threads);
}

}  // namespace xo::mir

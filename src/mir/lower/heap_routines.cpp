#include <algorithm>
#include <array>
#include <set>

#include "mir/lower/lower.hpp"
#include "mir/optimise/inline.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

using core::Hook;

constexpr std::array quick_routines{Hook::Allocate, Hook::Free, Hook::Retain, Hook::Release};

// The code takes the place of the call, so that a debugger steps over it.
bool inline_chosen(Program& program, Function& function, const auto& is_chosen) {
  const size_t known_blocks = function.blocks.size();
  for (const BlockId id : function.blocks.ids()) {
    if (function.blocks[id].is_cold) continue;
    for (size_t index = function.blocks[id].instructions.size(); index-- > 0;) {
      const Instruction& call = function.blocks[id].instructions[index];
      if (call.op != Op::Call || !is_chosen(call.callee)) continue;
      const PlaceId place = call.place;
      const size_t first_copy = function.blocks.size() + 1;
      inline_call(program.debug, function, id, index, program.functions[call.callee], {});
      for (const BlockId copy : function.blocks.ids_from(first_copy)) {
        for (Instruction& instruction : function.blocks[copy].instructions) instruction.place = place;
        function.blocks[copy].terminator.place = place;
      }
    }
  }
  if (function.blocks.size() == known_blocks) return false;
  tidy(program, function);
  return true;
}

class Flattener {
 public:
  explicit Flattener(Program& program) : program_(program) {}

  void flatten(FunctionId id) {
    if (!started_.insert(id).second) return;
    const auto is_marked = [&](FunctionId callee) {
      flatten(callee);
      return finished_.contains(callee) && program_.functions[callee].info.inlining == core::Inlining::Always;
    };
    if (inline_chosen(program_, program_.functions[id], is_marked)) remove_dead_code(program_.functions[id]);
    finished_.insert(id);
  }

 private:
  Program& program_;
  std::set<FunctionId> started_;
  std::set<FunctionId> finished_;
};

}  // namespace

void flatten_heap_routines(Program& program, const Symbols& symbols, bool folds) {
  Flattener flattener(program);
  flattener.flatten(program.hooks[Hook::Overflow]);
  if (!program.target.counts_references()) return;
  for (const Hook hook : quick_routines) {
    flattener.flatten(program.hooks[hook]);
    if (folds) clean_up(program, symbols, program.functions[program.hooks[hook]]);
  }
}

// A huge function is not worth more bytes, and with them might pass the limit of engines.
void inline_heap_routines(Program& program, Function& function) {
  if (function.is_huge || function.info.favours_size) return;
  inline_chosen(program, function, [&](FunctionId callee) {
    return std::ranges::any_of(quick_routines, [&](Hook hook) { return program.hooks[hook] == callee; });
  });
}

}  // namespace xo::mir

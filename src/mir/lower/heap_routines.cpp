#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "mir/analysis/heat.hpp"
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
      if (call.op != Op::Call || !is_chosen(id, call.callee)) continue;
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
    const auto is_marked = [&](BlockId, FunctionId callee) {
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

bool is_quick_routine(const Program& program, FunctionId callee) {
  return callee && std::ranges::any_of(quick_routines, [&](Hook hook) { return program.hooks[hook] == callee; });
}

// The code of one function that is within the same number of loops.
struct Region {
  FunctionId function;
  uint32_t depth;
  uint32_t heat;
  size_t calls;
};

// A huge function is not worth more bytes, and with them might pass the limit of engines.
std::vector<Region> find_regions(const Program& program) {
  const Table<FunctionId, uint32_t> heat = find_heat(program);
  std::vector<Region> regions;
  for (const FunctionId id : program.functions.ids()) {
    const Function& function = program.functions[id];
    if (!function.is_live() || function.is_huge || function.info.favours_size) continue;
    const Table<BlockId, uint32_t> depths = find_loop_depths(function);
    std::map<uint32_t, size_t> calls;
    for (const BlockId block : function.blocks.ids()) {
      if (function.blocks[block].is_cold || heat[id] + depths[block] == 0) continue;
      for (const Instruction& instruction : function.blocks[block].instructions) {
        if (is_quick_routine(program, instruction.callee)) ++calls[depths[block]];
      }
    }
    for (const auto [depth, count] : calls) regions.push_back({id, depth, heat[id] + depth, count});
  }
  return regions;
}

// Inlined everywhere, the routines would be two thirds of a program, and so of the time that it takes to build.
void keep_hottest(std::vector<Region>& regions) {
  constexpr size_t free_calls = 1500;
  constexpr size_t share_of_rest = 16;
  size_t total = 0;
  for (const Region& region : regions) total += region.calls;
  size_t allowance = free_calls + (total / share_of_rest);
  std::ranges::stable_sort(regions, {}, [](const Region& each) { return std::pair(~each.heat, each.calls); });
  std::erase_if(regions, [&](const Region& region) {
    if (region.calls > allowance) return true;
    allowance -= region.calls;
    return false;
  });
}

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

void inline_heap_routines(Program& program, bool is_thrifty) {
  std::vector<Region> regions = find_regions(program);
  if (is_thrifty) keep_hottest(regions);
  std::map<FunctionId, std::set<uint32_t>> chosen;
  for (const Region& region : regions) chosen[region.function].insert(region.depth);
  for (const auto& [id, chosen_depths] : chosen) {
    const Table<BlockId, uint32_t> depths = find_loop_depths(program.functions[id]);
    inline_chosen(program, program.functions[id], [&](BlockId block, FunctionId callee) {
      return is_quick_routine(program, callee) && chosen_depths.contains(depths[block]);
    });
  }
}

}  // namespace xo::mir

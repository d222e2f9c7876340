#include "mir/passes.hpp"

#include <algorithm>
#include <array>

#include "mir/analysis/call_graph.hpp"
#include "mir/build/build.hpp"
#include "mir/count/counting.hpp"
#include "mir/integers/integers.hpp"
#include "mir/lower/lower.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unbox/unbox.hpp"
#include "mir/unwind/unwind.hpp"

namespace xo::mir {
namespace {

bool always(const Job&) {
  return true;
}
bool is_debugged(const Job& job) {
  return !job.program.debug.scopes.empty();
}
bool optimised(const Job& job) {
  return job.optimises;
}
bool is_quick_build(const Job& job) {
  return job.level == OptLevel::O0 && optimised(job);
}
bool wholly_optimised(const Job& job) {
  return optimised(job) && !job.program.is_rationed;
}
bool unoptimised(const Job& job) {
  return !optimised(job);
}
bool counted(const Job& job) {
  return job.program.target.counts_references();
}
bool counted_optimised(const Job& job) {
  return counted(job) && wholly_optimised(job);
}
bool counted_for_speed(const Job& job) {
  return counted(job) && job.level != OptLevel::Oz;
}
bool may_merge_functions(const Job& job) {
  return counted_optimised(job) && !is_debugged(job) && !job.program.target.is_split;
}
bool has_growing_ints(const Job& job) {
  return job.program.ints_grow;
}
bool spawns(const Job& job) {
  return job.program.spawns;
}
bool spawns_below_o3(const Job& job) {
  return spawns(job) && job.level != OptLevel::O3;
}
bool may_have_threads(const Job& job) {
  return spawns(job) && job.program.target.has_threads && !job.program.is_library;
}
// A turn is short enough to keep the stack shallow.
bool needs_polls_for_depth(const Job& job) {
  return job.program.target.has_small_stack && !spawns(job);
}
bool may_unwind(const Job& job) {
  return static_cast<bool>(job.program.hooks[core::Hook::Abandon]);
}
bool repeats_heap_routines(const Job& job) {
  return counted_for_speed(job) && (wholly_optimised(job) || !job.program.target.has_own_optimiser);
}

template <void (*Step)(Program&)>
void whole(const Job& job) {
  Step(job.program);
}

template <auto Step>
void each(const Job& job) {
  for (Function& function : job.program.functions) {
    if (function.is_live()) Step(job, function);
  }
}

template <void (*Step)(Program&, Function&)>
void each_alone(const Job& job) {
  each<[](const Job& same, Function& function) { Step(same.program, function); }>(job);
}

void make_all_loops(Program& program) {
  for (const FunctionId id : program.functions.ids()) make_loops(program, id);
}

void prune(Program& program, Function& function) {
  tidy(program, function);
  remove_dead_code(function);
}

void fold_all(const Job& job, Function& function) {
  if (!function.is_left_plain) clean_up(job.program, job.symbols, function);
}

void drop_checks(const Job& job, Function& function) {
  if (!function.is_left_plain && drop_needless_checks(job.program, function)) fold_all(job, function);
}

bool is_for_size(const Job& job, const Function& function) {
  return job.level == OptLevel::Oz || function.info.favours_size;
}

void count(const Job& job, Function& function) {
  count_references(job.program, function, !is_for_size(job, function));
}

void settle_dismantles(const Job& job, Function& function) {
  is_for_size(job, function) ? expand_dismantles(function) : reuse_cells(job.program, function);
}

// Each case of a switch is one more level of nesting in wasm.
void mark_if_huge(const Job&, Function& function) {
  constexpr size_t most_values = 20'000;
  constexpr size_t most_cases = 2000;
  const auto is_wide = [](const Block& block) { return block.terminator.cases.size() > most_cases; };
  function.is_huge = function.locals.size() > most_values || std::ranges::any_of(function.blocks, is_wide);
}

constexpr auto pass_list = std::to_array<Pass>({
    {"open holes", Form::Values, always, whole<open_holes>},
    {"make loops", Form::Values, always, whole<make_all_loops>},
    {"remove dead functions", Form::Values, always, whole<remove_dead_functions>},
    {"leave plain", Form::Values, unoptimised,
     each<[](const Job&, Function& function) { function.is_left_plain = true; }>},
    {"ration", Form::Values, is_quick_build, whole<ration_optimiser>},
    {"simplify", Form::Values, optimised, [](const Job& job) { simplify(job.program, job.symbols, job.level); }},
    {"hoist reads", Form::Values, wholly_optimised, whole<hoist_reads>},
    {"add closure entries", Form::Values, unoptimised, whole<add_closure_entries>},
    {"flatten heap routines", Form::Values, unoptimised,
     [](const Job& job) { flatten_heap_routines(job.program, job.symbols, repeats_heap_routines(job)); }},
    {"lower integers", Form::Values, has_growing_ints, [](const Job& job) { lower_integers(job.program, job.level); }},

    {"unbox", Form::Slots, always, whole<unbox>},
    {"prune", Form::Slots, always, each_alone<prune>},
    {"promote cells", Form::Slots, always, whole<promote_cells>},
    {"share updates", Form::Slots, optimised, whole<share_updates>},
    {"fold", Form::Slots, optimised,
     [](const Job& job) { job.program.is_rationed ? each<fold_all>(job) : fold_program(job.program, job.symbols); }},
    {"drop checks", Form::Slots, optimised, each<drop_checks>},
    {"narrow arithmetic", Form::Slots, always, each_alone<narrow_arithmetic>},
    {"favour size", Form::Slots, spawns_below_o3, whole<favour_size>},
    {"decide threads", Form::Slots, may_have_threads, whole<decide_threads>},
    {"trim polls", Form::Slots, spawns, whole<trim_polls>},
    {"poll for depth", Form::Slots, needs_polls_for_depth, whole<poll_for_depth>},
    {"unwind", Form::Slots, may_unwind, whole<unwind>},
    {"remove unused functions", Form::Slots, always, whole<remove_dead_functions>},
    {"mark tail calls", Form::Slots, always, whole<mark_tail_calls>},
    {"mark huge functions", Form::Slots, always, each<mark_if_huge>},
    {"decide ownership", Form::Slots, counted, whole<decide_ownership>},

    {"count references", Form::Counted, counted, each<count>},
    {"reuse cells", Form::Counted, counted, each<settle_dismantles>},
    {"cancel counts", Form::Counted, counted, each_alone<cancel_counts>},

    {"lower cells", Form::Memory, counted, [](const Job& job) { lower_cells(job.program, job.symbols); }},
    {"remove dead loads", Form::Memory, counted_optimised,
     each<[](const Job&, Function& function) { remove_dead_code(function); }>},
    {"share releases", Form::Memory, counted, each_alone<share_releases>},
    {"merge functions", Form::Memory, may_merge_functions, whole<merge_functions>},
    {"inline heap routines", Form::Memory, repeats_heap_routines,
     [](const Job& job) { inline_heap_routines(job.program, job.level != OptLevel::O3); }},
});

}  // namespace

std::span<const Pass> passes() {
  return pass_list;
}

}  // namespace xo::mir

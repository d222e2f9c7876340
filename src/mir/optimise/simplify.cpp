// Decides what to inline and what to specialise. Callees are simplified before their callers, so that the size which
// decides is the size that is copied.
//
//   list.fold(xs, 0, fn(sum, x) { sum + x * k })
//
// Here `fold` is already a loop. It is inlined if it is small, and otherwise copied for this closure, with `k` as a
// parameter; either way the closure becomes known where it is applied, and its code is inlined in turn. A second
// phase inlines the functions that have one call left.
#include <algorithm>
#include <map>
#include <utility>

#include "mir/analysis/call_graph.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/build/build.hpp"
#include "mir/optimise/inline.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

// Sizes are in instructions.
struct Budget {
  // A function this small is inlined anywhere.
  size_t small;
  // How much larger it may be for each argument that is constant or built in the caller.
  size_t per_known_argument;
  // A function that is given a known closure is inlined up to the first size, and specialised up to the second.
  size_t with_closure;
  size_t specialised;
  // A lambda, the first time. All its further copies together get a quarter of this.
  size_t lambda;
  // A function that the whole program calls once.
  size_t only_call;
};

constexpr Budget budget_for(OptLevel level) {
  switch (level) {
    case OptLevel::Oz: return {3, 1, 8, 0, 0, 2000};
    case OptLevel::O0:
    case OptLevel::O1: return {8, 3, 30, 300, 300, 300};
    case OptLevel::O3: return {30, 8, 80, 3000, 1500, 600};
    default: return {16, 6, 50, 1500, 1000, 400};
  }
}

// No function grows by inlining beyond this.
constexpr size_t largest_caller = 6000;
// Nor does one this large take in a loop, which gains little there, and could no longer be shared or compiled apart.
constexpr size_t largest_caller_of_loop = 500;
constexpr size_t largest_plain_callee = 30;
constexpr int most_rounds = 10;
// A copy may be specialised again, for the closures among the captures, this many times over.
constexpr uint32_t deepest_specialisation = 4;
// A function that could use more copies than this is a long list of steps, none of which is where the time goes.
constexpr size_t most_copies = 32;
// How many functions may wait for a callee to be simplified.
constexpr uint32_t deepest_wait = 200;

enum class Progress : uint8_t { Waiting, Running, Done };

struct Summary {
  Progress progress = Progress::Waiting;
  size_t size = 0;
  bool calls_itself = false;
  bool has_loop = false;
  uint32_t specialisation_depth = 0;
  size_t times_inlined = 0;
  size_t copies_asked = 0;
};

bool is_conversion(const Instruction& instruction) {
  return instruction.is(Primitive::Widen) || instruction.is(Primitive::Narrow) ||
         (instruction.op == Op::Primitive && core::info_of(instruction.primitive).stage == core::Stage::Integers);
}

// Reading and building inline values mostly vanishes in unboxing, so it costs nothing here.
size_t size_of(Program& program, const Function& function) {
  size_t size = 0;
  for (const Block& block : function.blocks) {
    size += block.terminator.cases.size();
    for (const Instruction& instruction : block.instructions) {
      if (instruction.op == Op::Field) {
        size += program.layouts.is_reference(program.type_of(function, instruction.operands[0])) ? 1 : 0;
      } else if (instruction.builds()) {
        size += program.layouts.is_reference(function.locals[instruction.results[0].local()]) ? 3 : 0;
      } else if (instruction.is_call()) {
        size += 2;
      } else if (!is_conversion(instruction) && !instruction.is_marker()) {
        size += effect_of(instruction) == core::Effect::Fails ? 2 : 1;
      }
    }
  }
  return size;
}

class Simplifier {
 public:
  Simplifier(Program& program, const Symbols& symbols, OptLevel level)
      : symbols_(symbols), program_(program), budget_(budget_for(level)), favours_size_(level == OptLevel::Oz) {}

  void run_rationed() {
    summaries_.resize(program_.functions.size());
    for (const FunctionId id : program_.functions.ids()) {
      if (program_.functions[id].is_live() && !program_.functions[id].is_left_plain) simplify(id);
    }
    add_closure_entries(program_);
  }

  void run() {
    size_t size = 0;
    for (const Function& function : program_.functions) size += size_of(program_, function);
    copy_allowance_ += 4 * size;
    lambda_allowance_ += size / 2;
    simplify_all(false);
    // Inlining a `use` callback can show that its function recurses under a constructor.
    remove_dead_functions(program_);
    std::erase_if(specialisations_, [&](const auto& copy) { return !program_.functions[copy.second].is_live(); });
    open_holes(program_);
    add_closure_entries(program_);
    simplify_all(true);
    add_closure_entries(program_);
  }

 private:
  struct CallSite {
    BlockId block;
    size_t index;
    FunctionId callee;
    InliningId inlined_by;
    size_t known_arguments = 0;
    std::vector<KnownArgument> closures;
    // The arguments for a specialised copy.
    ValueList spread_arguments;
  };

  struct Inlining {
    FunctionId callee;
    InliningId inlined_by;
  };

  void simplify_all(bool inlines_only_calls) {
    Reach reach = find_reach(program_);
    if (inlines_only_calls) call_counts_ = std::move(reach.call_counts);
    summaries_.resize(program_.functions.size());
    for (Summary& summary : summaries_) summary.progress = Progress::Waiting;
    // In a cycle, the function that is started first takes in the others. That should not be a lambda or a helper.
    for (FunctionId id : reach.functions) {
      if (!program_.functions[id].info.is_lambda && !is_called_once(id)) simplify(id);
    }
    for (FunctionId id : reach.functions) simplify(id);
  }

  bool is_called_once(FunctionId id) const { return id.index < call_counts_.size() && call_counts_[id] == 1; }

  void simplify(FunctionId id) {
    if (summaries_[id].progress != Progress::Waiting || wait_depth_ > deepest_wait) return;
    if (program_.functions[id].is_left_plain) return summarise(id);
    summaries_[id].progress = Progress::Running;
    ++wait_depth_;
    for (int round = 0;; ++round) {
      clean_up(program_, symbols_, program_.functions[id]);
      if (round == most_rounds || !(make_loops(program_, id) || expand_calls(id))) break;
    }
    --wait_depth_;
    summarise(id);
  }

  void summarise(FunctionId id) {
    const Function& function = program_.functions[id];
    Summary& summary = summaries_[id];
    summary.progress = Progress::Done;
    summary.size = size_of(program_, function);
    summary.calls_itself = summary.has_loop = false;
    for (BlockId block : function.blocks.ids()) {
      for_each_successor(function.blocks[block].terminator, [&](BlockId next) { summary.has_loop |= next <= block; });
      for (const Instruction& instruction : function.blocks[block].instructions) {
        summary.calls_itself |= instruction.op == Op::Call && instruction.callee == id;
      }
    }
  }

  std::vector<CallSite> find_calls(const Function& function) const {
    Table<LocalId, const Instruction*> definitions = find_definitions(function);
    std::vector<CallSite> sites;
    for (BlockId block : function.blocks.ids()) {
      const std::vector<Instruction>& instructions = function.blocks[block].instructions;
      for (size_t index = 0; index < instructions.size(); ++index) {
        if (instructions[index].op != Op::Call) continue;
        CallSite& site = sites.emplace_back(block, index, instructions[index].callee, instructions[index].inlined_by);
        for (uint32_t parameter = 0; parameter < instructions[index].operands.size(); ++parameter) {
          Value argument = instructions[index].operands[parameter];
          note_argument(site, parameter, argument, program_.type_of(function, argument),
                        argument.is_local() ? definitions[argument.local()] : nullptr);
        }
      }
    }
    return sites;
  }

  void note_argument(CallSite& site, uint32_t parameter, Value argument, TypeId type,
                     const Instruction* definition) const {
    bool is_built = definition && definition->op == Op::Construct;
    bool is_known = is_built || (argument.is_constant() && !program_.constants[argument].is_blank);
    if (is_known) ++site.known_arguments;
    if (!is_known || program_.types[type].kind != TypeKind::Function) return site.spread_arguments.push_back(argument);
    auto variant = is_built ? definition->variant : static_cast<uint32_t>(program_.constants[argument].value);
    site.closures.push_back({parameter, {type, variant}});
    site.spread_arguments.append(is_built ? definition->operands : program_.constants[argument].fields);
  }

  bool expand_calls(FunctionId id) {
    // Simplifying a callee can copy this function, so all of that comes before the first change to it.
    std::vector<CallSite> sites = find_calls(program_.functions[id]);
    std::map<FunctionId, size_t> calls_here;
    for (const CallSite& site : sites) {
      simplify(site.callee);
      ++calls_here[site.callee];
    }
    size_t size = size_of(program_, program_.functions[id]);
    std::vector<FunctionId> choices;
    for (const CallSite& site : sites) {
      // A lambda is part of the function that it is given to.
      const core::FunctionInfo& callee = program_.functions[site.callee].info;
      if (!callee.is_lambda && is_foreign(callee.home, program_.functions[id])) {
        choices.emplace_back();
      } else if (should_inline(id, site, calls_here[site.callee], size) && may_inline_again(site.callee)) {
        size += summaries_[site.callee].size;
        ++summaries_[site.callee].times_inlined;
        choices.push_back(site.callee);
      } else {
        const bool wants_copy = !program_.functions[id].info.favours_size && summaries_[id].copies_asked < most_copies;
        choices.push_back(wants_copy ? specialised(site) : FunctionId());
        if (choices.back()) ++summaries_[id].copies_asked;
      }
    }

    // From the end, so that inlining a call does not move the calls still to come.
    Function& function = program_.functions[id];
    for (size_t index = sites.size(); index-- > 0;) {
      CallSite& site = sites[index];
      if (choices[index] == site.callee) {
        inline_call(program_.debug, function, site.block, site.index, program_.functions[site.callee],
                    inlinings_.add({site.callee, site.inlined_by}));
      } else if (choices[index]) {
        Instruction& call = function.blocks[site.block].instructions[site.index];
        call.callee = choices[index];
        call.operands = std::move(site.spread_arguments);
      }
    }
    return std::ranges::any_of(choices, [](FunctionId choice) { return static_cast<bool>(choice); });
  }

  // Whether the call came from a copy of its own callee. Inlining it would unroll a recursion through closures.
  bool recurs(const CallSite& site) const {
    InliningId step = site.inlined_by;
    while (step && inlinings_[step].callee != site.callee) step = inlinings_[step].inlined_by;
    return static_cast<bool>(step);
  }

  bool should_inline(FunctionId caller, const CallSite& site, size_t calls_here, size_t caller_size) {
    const core::FunctionInfo& info = program_.functions[site.callee].info;
    const Summary& callee = summaries_[site.callee];
    if (callee.progress != Progress::Done || callee.calls_itself || info.import || info.is_sealed || recurs(site))
      return false;
    if (callee.size <= budget_for(OptLevel::Oz).small && info.inlining != core::Inlining::Never) return true;
    // A long function has more to save at each of its calls.
    if (program_.functions[caller].info.favours_size || info.favours_size)
      return is_called_once(site.callee) && callee.size <= largest_plain_callee &&
             std::exchange(call_counts_[site.callee], 0) == 1;
    if (caller_size + callee.size > largest_caller) return false;
    if (callee.has_loop && !info.is_lambda && !favours_size_ && caller_size > largest_caller_of_loop) return false;
    // Out of line, a slow path does not crowd the code around it; but a call of its own takes more bytes.
    if (info.inlining == core::Inlining::Never && !favours_size_) return false;
    if (is_called_once(site.callee) && callee.size <= budget_.only_call) {
      // Copies of the caller may bring this call with them.
      call_counts_[site.callee] = 0;
      return true;
    }
    if (info.inlining == core::Inlining::Never) return false;
    if (program_.functions[caller].blocks[site.block].terminator.kind == Exit::Unreachable) return false;
    if (info.inlining == core::Inlining::Always && !favours_size_) return true;
    if (info.is_lambda && callee.times_inlined == 0 && calls_here == 1 && callee.size <= budget_.lambda) return true;
    if (info.is_lambda && (callee.times_inlined + calls_here) * callee.size <= budget_.lambda / 4) return true;
    if (!site.closures.empty()) return callee.size <= budget_.with_closure;
    return !callee.has_loop && callee.size <= budget_.small + (site.known_arguments * budget_.per_known_argument);
  }

  // Combinators build closures of closures, which unfold into a tree as large as the budgets of all its functions
  // together. So the copies of lambdas, after each one's first, also share a budget.
  bool may_copy(FunctionId id, size_t size) {
    if (!program_.functions[id].info.is_lambda || size <= budget_for(OptLevel::Oz).small) return true;
    if (size > lambda_allowance_) return false;
    lambda_allowance_ -= size;
    return true;
  }

  bool may_inline_again(FunctionId id) {
    const Summary& summary = summaries_[id];
    return (summary.times_inlined == 0 && summary.specialisation_depth == 0) || may_copy(id, summary.size);
  }

  // The copy of the callee for a site's closures; none if it is not worth one.
  FunctionId specialised(const CallSite& site) {
    if (site.closures.empty() || program_.functions[site.callee].info.import) return {};
    std::pair key(site.callee, site.closures);
    if (auto known = specialisations_.find(key); known != specialisations_.end()) return known->second;
    size_t size = size_of(program_, program_.functions[site.callee]);
    uint32_t depth = summaries_[site.callee].specialisation_depth + 1;
    if (size > std::min(budget_.specialised, copy_allowance_) || depth > deepest_specialisation) return {};
    if (!may_copy(site.callee, size)) return {};
    copy_allowance_ -= size;
    FunctionId copy = program_.functions.add(specialise(program_, program_.functions[site.callee], site.closures));
    summaries_.add({.specialisation_depth = depth});
    return specialisations_[key] = copy;
  }

  const Symbols& symbols_;
  Program& program_;
  Budget budget_;
  bool favours_size_;
  // How many more instructions specialisation may copy.
  size_t copy_allowance_ = 20000;
  size_t lambda_allowance_ = 500;
  uint32_t wait_depth_ = 0;
  Table<FunctionId, Summary> summaries_;
  Table<InliningId, Inlining> inlinings_;
  // Empty in the first phase.
  Table<FunctionId, uint32_t> call_counts_;
  std::map<std::pair<FunctionId, std::vector<KnownArgument>>, FunctionId> specialisations_;
};

}  // namespace

void simplify(Program& program, const Symbols& symbols, OptLevel level) {
  if (program.is_rationed) return Simplifier(program, symbols, level).run_rationed();
  Simplifier(program, symbols, level).run();
  remove_dead_functions(program);
}

}  // namespace xo::mir

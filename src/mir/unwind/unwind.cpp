// A failure or a suspension sets one global, the status, and returns. Each caller on the way looks at that, and returns
// too.
//
//   x = call f(a)                        x = call f(a); if status: return blanks
//   y = checked_add x, 1, site     =>    y, overflows = flagged x, 1; if overflows: call overflow(site); return blanks
//   r = attempt(body)                    r = apply body(); status = 0
//
// No signature changes, so a tail call stays one, and needs no look. The results are always blank then.
#include "mir/unwind/unwind.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unwind/frames.hpp"
#include "mir/unwind/function_unwinder.hpp"
#include "mir/unwind/plan.hpp"

namespace xo::mir {
namespace {

using core::Hook;
using Instructions = std::vector<Instruction>;

// The runtime sets each later one.
constexpr int64_t first_budget = 1024;

class ProgramUnwinder {
 public:
  explicit ProgramUnwinder(Program& program)
      : program_(program),
        hooks_(program.hooks),
        frames_(program),
        plan_(with_roots_on_heap()),
        status_{add_global("status", core::u32_type, 0),
                hooks_[Hook::Pause] ? add_global("budget", core::word_type, first_budget) : GlobalId()} {}

  void run() {
    constexpr std::array may_fail{Hook::Overflow, Hook::CheckHost, Hook::Pause, Hook::RunOnHeap};
    for (const Hook hook : core::late_hooks) {
      if (!std::ranges::contains(may_fail, hook) && plan_.can_fail(hooks_[hook]))
        bug(concat(program_.functions[hooks_[hook]].info.name, " could unwind"));
    }
    for (const FunctionId id : program_.functions.ids()) {
      if (program_.functions[id].info.import) check_import(id);
      if (!program_.functions[id].is_live()) continue;
      if (plan_.can_fail(id)) answer(program_, program_.functions[id], Primitive::Unwinds, !plan_.is_empty());
      rewrite(id);
      if (plan_.suspends(id)) frames_.save_in(id);
      if (program_.functions[id].info.is_sealed && status_.budget) suspend_polls(program_.functions[id]);
    }
    frames_.finish();
    for (Export& exported : program_.exports) {
      if (plan_.unwinds(exported.function)) exported.function = add_landing(exported.function, hooks_[Hook::EnterCall]);
    }
    if (plan_.unwinds(hooks_[Hook::Overflow])) hooks_[Hook::Overflow] = add_landing(hooks_[Hook::Overflow], {});
    Instructions& abandon = program_.functions[hooks_[Hook::Abandon]].blocks[entry_block].instructions;
    abandon.insert(abandon.begin(), status_.set(program_, Status::Normal));
    for (const Hook hook : {Hook::Abandon, Hook::CheckHost, Hook::EnterCall, Hook::LeaveCall, Hook::SaveFrame,
                            Hook::SaveCatch, Hook::Pause, Hook::RunOnHeap})
      hooks_[hook] = {};
  }

 private:
  void rewrite(FunctionId id, Instructions last_steps = {}) {
    last_steps.push_back(call_of(hooks_[Hook::Abandon]));
    unwind_function(program_, plan_, status_, id, std::move(last_steps));
  }

  // No poll below it may find the budget spent.
  void suspend_polls(Function& function) {
    const Value budget = function.add_local(core::word_type);
    const auto set = [&](Value value) {
      return Instruction{.op = Op::SetGlobal, .global = status_.budget, .operands = {value}};
    };
    for (Block& block : function.blocks) {
      if (block.terminator.kind == Exit::Return) block.instructions.push_back(set(budget));
    }
    Instructions& first = function.blocks[entry_block].instructions;
    first.insert(first.begin(), {{.op = Op::Global, .global = status_.budget, .results = {budget}},
                                 set(program_.constants.number(INT64_MAX, core::word_type))});
  }

  GlobalId add_global(std::string name, TypeId type, int64_t initial) {
    return program_.globals.add(
        {std::move(name), type, program_.constants.number(initial, type), true, std::string(core::runtime_home)});
  }

  UnwindPlan with_roots_on_heap() {
    if (hooks_[Hook::RunOnHeap]) {
      const UnwindPlan plan(program_);
      if (plan.leads_to_suspension(program_.start)) program_.start = frames_.running_on_heap(program_.start);
      for (Export& exported : program_.exports) {
        if (plan.leads_to_suspension(exported.function)) exported.function = frames_.running_on_heap(exported.function);
      }
    }
    return UnwindPlan(program_);
  }

  // A function of the same signature, which calls `callee` between two hooks, either of which may be none.
  Function wrap(FunctionId callee, FunctionId before, FunctionId after) {
    const Function& inner = program_.functions[callee];
    Function outer{.info = {concat(inner.info.name, "/guard"), inner.info.location},
                   .results = inner.results,
                   .scope = inner.scope};
    outer.info.home = inner.info.home;
    outer.info.is_hidden = true;
    Block body;
    for (const Value parameter : inner.parameters())
      body.parameters.push_back(outer.add_local(inner.locals[parameter.local()]));
    Instruction call = call_of(callee, body.parameters);
    for (const TypeId slot : inner.results) call.results.push_back(outer.add_local(slot));
    body.terminator = Terminator::returning(call.results);
    if (before) body.instructions.push_back(call_of(before));
    body.instructions.push_back(std::move(call));
    if (after) body.instructions.push_back(call_of(after));
    outer.blocks.add(std::move(body));
    return outer;
  }

  // The bindings catch what such an import throws, and leave word of it. Its callers then call the check in its place.
  void check_import(FunctionId id) {
    if (!plan_.unwinds(id) && !(plan_.can_fail(id) && hooks_[Hook::EnterCall])) return;
    Function import = std::move(program_.functions[id]);
    if (import.info.import) import.info.import->is_checked = true;
    const FunctionId moved = program_.functions.add(std::move(import));
    program_.functions[id] = wrap(moved, {}, hooks_[Hook::CheckHost]);
  }

  FunctionId add_landing(FunctionId callee, FunctionId enter) {
    const FunctionId leave = enter ? hooks_[Hook::LeaveCall] : FunctionId();
    const FunctionId landing = program_.functions.add(wrap(callee, enter, leave));
    rewrite(landing, leave ? Instructions{call_of(leave)} : Instructions());
    return landing;
  }

  Program& program_;
  core::Hooks<FunctionId>& hooks_;
  Frames frames_;
  UnwindPlan plan_;
  Status status_;
};

}  // namespace

void answer(Program& program, Function& function, Primitive question, bool holds) {
  Renaming renaming(function);
  bool asks = false;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (!instruction.is(question)) continue;
      const uint32_t truth = holds ? core::true_variant : core::false_variant;
      renaming.replace(instruction.results[0], program.constants.number(truth, core::u32_type));
      asks = true;
    }
  }
  if (!asks) return;
  renaming.apply(function);
  tidy(program, function);
  remove_dead_code(function);
  tidy(program, function);
}

void unwind(Program& program) {
  ProgramUnwinder(program).run();
}

}  // namespace xo::mir

// A failure sets one global and returns. Each caller on the way looks at that, and returns too.
//
//   x = call f(a)                        x = call f(a); if failing: return blanks
//   y = checked_add x, 1, site     =>    y, overflows = flagged x, 1; if overflows: call overflow(site); return blanks
//   r = attempt(body)                    r = apply body(); failing = false
//
// No signature changes, so a tail call stays one, and needs no look. A failing function's results are always blank.
#include "mir/unwind/unwind.hpp"

#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unwind/plan.hpp"

namespace xo::mir {
namespace {

using core::Hook;
using Instructions = std::vector<Instruction>;

Instruction call_of(FunctionId callee, ValueList operands = {}) {
  return {.op = Op::Call, .callee = callee, .operands = std::move(operands)};
}

Instruction set_failing(Program& program, GlobalId failing, bool is_failing) {
  return {.op = Op::SetGlobal,
          .global = failing,
          .operands = {program.constants.number(is_failing ? 1 : 0, core::u32_type)}};
}

class Unwinder {
 public:
  Unwinder(Program& program, const UnwindPlan& plan, GlobalId failing, FunctionId id)
      : program_(program),
        plan_(plan),
        failing_(failing),
        function_(program.functions[id]),
        unwinds_(plan.unwinds(id)) {}

  // A function that does not unwind runs `last_steps` instead, which end the host's call.
  void run(Instructions last_steps) {
    last_steps_ = std::move(last_steps);
    for (const BlockId id : function_.blocks.ids()) rewrite(id);
    if (!exit_) return;
    order_blocks(function_);
    for (size_t index = function_.blocks.size(); index-- > 0;) mark_if_cold(function_.blocks[BlockId(index)]);
  }

 private:
  void rewrite(BlockId id) {
    const bool ends_in_tail_call = call_in_tail_position(function_.blocks[id]) != nullptr;
    Instructions instructions = std::exchange(function_.blocks[id].instructions, {});
    Terminator terminator = std::exchange(function_.blocks[id].terminator, {});
    here_ = id;
    for (Instruction& instruction : instructions) {
      const bool is_last = &instruction == &instructions.back();
      if (instruction.is(Primitive::Unwind)) {
        if (unwinds_) emit(set_failing(program_, failing_, true));
        return leave();
      }
      if (instruction.is(Primitive::Attempt)) {
        instruction.op = Op::Apply;
        emit(std::move(instruction));
        emit(set_failing(program_, failing_, false));
      } else if (!plan_.unwinds(function_, instruction) || (unwinds_ && is_last && ends_in_tail_call)) {
        emit(std::move(instruction));
      } else if (!instruction.is_call()) {
        check_overflow(std::move(instruction));
      } else if (is_last && terminator.kind == Exit::Unreachable) {
        emit(std::move(instruction));
        return leave();
      } else {
        check_call(std::move(instruction));
      }
    }
    function_.blocks[here_].terminator = std::move(terminator);
  }

  void emit(Instruction instruction) { function_.blocks[here_].instructions.push_back(std::move(instruction)); }

  void check_call(Instruction call) {
    Instructions steps;
    for (const Value result : call.results) {
      if (unwinds_ && program_.target.counts_references() &&
          program_.layouts.is_reference(function_.locals[result.local()]))
        steps.push_back({.op = Op::Forget, .operands = {result}});
    }
    emit(std::move(call));
    const Value is_failing = function_.add_local(core::u32_type);
    emit({.op = Op::Global, .global = failing_, .results = {is_failing}});
    leave_if(is_failing, std::move(steps));
  }

  // Elsewhere a back end calls the hook, which by then is one that does not come back.
  void check_overflow(Instruction arithmetic) {
    if (!unwinds_) return emit(std::move(arithmetic));
    Instruction report = call_of(program_.hooks[Hook::Overflow], {arithmetic.operands.back()});
    report.place = arithmetic.place;
    const Value overflows = function_.add_local(core::u32_type);
    arithmetic.op = Op::Flagged;
    arithmetic.operands.truncate(2);
    arithmetic.results.push_back(overflows);
    emit(std::move(arithmetic));
    leave_if(overflows, {std::move(report)});
  }

  void leave_if(Value condition, Instructions steps) {
    BlockId way_out = exit();
    if (!steps.empty())
      way_out = function_.blocks.add({.instructions = std::move(steps), .terminator = Terminator::jump(way_out)});
    const BlockId next = function_.blocks.add({});
    function_.blocks[std::exchange(here_, next)].terminator = {Exit::Switch, {condition}, way_out, {{0, next}}};
  }

  void leave() {
    const BlockId way_out = exit();
    function_.blocks[here_].terminator = Terminator::jump(way_out);
  }

  BlockId exit() {
    if (exit_) return exit_;
    if (!unwinds_) return exit_ = function_.blocks.add({.instructions = last_steps_, .is_cold = true});
    ValueList blanks;
    for (const TypeId slot : function_.results)
      blanks.push_back(core::is_number(slot) ? program_.constants.number(0, slot) : program_.constants.blank(slot));
    return exit_ = function_.blocks.add({.terminator = Terminator::returning(std::move(blanks)), .is_cold = true});
  }

  void mark_if_cold(Block& block) const {
    if (!block.terminator.target) return;
    bool is_doomed = true;
    for_each_successor(block.terminator, [&](BlockId next) { is_doomed &= function_.blocks[next].is_cold; });
    block.is_cold |= is_doomed;
  }

  Program& program_;
  const UnwindPlan& plan_;
  GlobalId failing_;
  Function& function_;
  bool unwinds_;
  Instructions last_steps_;
  BlockId here_;
  BlockId exit_;
};

class ProgramUnwinder {
 public:
  explicit ProgramUnwinder(Program& program)
      : program_(program),
        hooks_(program.hooks),
        plan_(program),
        failing_(program.globals.add({"failing", core::u32_type, program.constants.number(0, core::u32_type), true,
                                      std::string(core::runtime_home)})) {}

  void run() {
    for (const Hook hook : core::late_hooks) {
      if (hook != Hook::Overflow && hook != Hook::CheckHost && plan_.can_fail(hooks_[hook]))
        bug(concat(program_.functions[hooks_[hook]].info.name, " could unwind"));
    }
    for (const FunctionId id : program_.functions.ids()) {
      if (program_.functions[id].info.import) check_import(id);
      if (!program_.functions[id].is_live()) continue;
      if (plan_.can_fail(id)) say_whether_it_unwinds(program_.functions[id]);
      rewrite(id);
    }
    for (Export& exported : program_.exports) {
      if (plan_.unwinds(exported.function)) exported.function = add_landing(exported.function, hooks_[Hook::EnterCall]);
    }
    if (plan_.unwinds(hooks_[Hook::Overflow])) hooks_[Hook::Overflow] = add_landing(hooks_[Hook::Overflow], {});
    Instructions& abandon = program_.functions[hooks_[Hook::Abandon]].blocks[entry_block].instructions;
    abandon.insert(abandon.begin(), set_failing(program_, failing_, false));
    for (const Hook hook : {Hook::Abandon, Hook::CheckHost, Hook::EnterCall, Hook::LeaveCall}) hooks_[hook] = {};
  }

 private:
  void rewrite(FunctionId id, Instructions last_steps = {}) {
    last_steps.push_back(call_of(hooks_[Hook::Abandon]));
    Unwinder(program_, plan_, failing_, id).run(std::move(last_steps));
  }

  void say_whether_it_unwinds(Function& function) {
    Renaming renaming(function);
    bool asks = false;
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (!instruction.is(Primitive::Unwinds)) continue;
        const uint32_t answer = plan_.is_empty() ? core::false_variant : core::true_variant;
        renaming.replace(instruction.results[0], program_.constants.number(answer, core::u32_type));
        asks = true;
      }
    }
    if (!asks) return;
    renaming.apply(function);
    tidy(program_, function);
    remove_dead_code(function);
    tidy(program_, function);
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
  UnwindPlan plan_;
  GlobalId failing_;
};

}  // namespace

void unwind_failures(Program& program) {
  ProgramUnwinder(program).run();
}

}  // namespace xo::mir

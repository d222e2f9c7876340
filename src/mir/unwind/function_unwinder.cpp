#include "mir/unwind/function_unwinder.hpp"

#include <algorithm>
#include <utility>

#include "mir/analysis/flow.hpp"

namespace xo::mir {
namespace {

class FunctionUnwinder {
 public:
  FunctionUnwinder(Program& program, const UnwindPlan& plan, Status status, FunctionId id,
                   std::vector<Instruction> last_steps)
      : program_(program),
        plan_(plan),
        status_(status),
        function_(program.functions[id]),
        suspends_(plan.suspends(id)),
        unwinds_(suspends_ || plan.unwinds(id)),
        last_steps_(std::move(last_steps)) {}

  void run() {
    const size_t count = function_.blocks.size();
    for (const BlockId id : function_.blocks.ids()) rewrite(id);
    if (function_.blocks.size() == count) return;
    order_blocks(function_);
    for (size_t index = function_.blocks.size(); index-- > 0;) mark_if_cold(function_.blocks[BlockId(index)]);
  }

 private:
  void rewrite(BlockId id) {
    const bool ends_in_tail_call = call_in_tail_position(function_.blocks[id]) != nullptr;
    std::vector<Instruction> instructions = std::exchange(function_.blocks[id].instructions, {});
    Terminator terminator = std::exchange(function_.blocks[id].terminator, {});
    here_ = id;
    for (Instruction& instruction : instructions) {
      const bool is_last = &instruction == &instructions.back();
      if (instruction.is(Primitive::Unwind)) {
        if (unwinds_) emit(status_.set(program_, Status::Failing));
        return leave();
      }
      if (instruction.op == Op::Primitive && core::info_of(instruction.primitive).stage == core::Stage::Unwinding) {
        rewrite_primitive(std::move(instruction));
      } else if (!comes_back_early(instruction) || (unwinds_ && is_last && ends_in_tail_call)) {
        emit(std::move(instruction));
      } else if (!instruction.is_call()) {
        check_overflow(std::move(instruction));
      } else if (is_last && terminator.kind == Exit::Unreachable) {
        // Even if it only suspends, nothing is left for this frame to do.
        emit(std::move(instruction));
        return leave();
      } else {
        check_call(std::move(instruction));
      }
    }
    function_.blocks[here_].terminator = std::move(terminator);
  }

  bool suspends(const Instruction& call) const { return suspends_ && plan_.can_suspend(function_, call); }
  bool comes_back_early(const Instruction& each) const { return suspends(each) || plan_.unwinds(function_, each); }

  void rewrite_primitive(Instruction instruction) {
    const Value result = instruction.results.empty() ? Value() : instruction.results[0];
    switch (instruction.primitive) {
      case Primitive::Attempt: return attempt(std::move(instruction));
      case Primitive::Suspend:
        if (!suspends_) return;
        emit(status_.set(program_, Status::Suspending));
        return save_unless(Status::Normal, {});
      case Primitive::Resume:
        emit({.op = Op::Apply, .operands = instruction.operands, .place = instruction.place});
        compute(Primitive::Widen, {read(status_.global)}, result);
        return emit(status_.set(program_, Status::Normal));
      case Primitive::IsSuspending:
        return compute(Primitive::Identical,
                       {read(status_.global), program_.constants.number(Status::Suspending, core::u32_type)}, result);
      case Primitive::Poll: return poll(instruction.place);
      case Primitive::Refund: change_budget(Primitive::Add); return;
      case Primitive::Budget: return emit({.op = Op::Global, .global = status_.budget, .results = {result}});
      case Primitive::SetBudget:
        return emit({.op = Op::SetGlobal, .global = status_.budget, .operands = instruction.operands});
      default: return emit(std::move(instruction));
    }
  }

  void emit(Instruction instruction) { function_.blocks[here_].instructions.push_back(std::move(instruction)); }

  void compute(Primitive primitive, ValueList operands, Value result) {
    emit({.op = Op::Primitive, .primitive = primitive, .results = {result}, .operands = std::move(operands)});
  }

  Value read(GlobalId global) {
    const Value value = function_.add_local(program_.globals[global].type);
    emit({.op = Op::Global, .global = global, .results = {value}});
    return value;
  }

  Value change_budget(Primitive step) {
    const Value left = function_.add_local(core::word_type);
    compute(step, {read(status_.budget), program_.constants.number(1, core::word_type)}, left);
    emit({.op = Op::SetGlobal, .global = status_.budget, .operands = {left}});
    return left;
  }

  void attempt(Instruction body) {
    const bool is_saved = suspends(body);
    body.op = Op::Apply;
    const ValueList results = body.results;
    emit(std::move(body));
    if (is_saved) {
      const Value key = read(status_.global);
      const BlockId next = function_.blocks.add({});
      const BlockId saving = add_saving(results, Terminator::jump(next), true);
      function_.blocks[std::exchange(here_, next)].terminator = {
          Exit::Switch, {key}, next, {{Status::Suspending, saving}}};
    }
    emit(status_.set(program_, Status::Normal));
  }

  // It goes on from before the poll. That is often the start of the function, which then needs no copy.
  void poll(PlaceId place) {
    if (here_ == entry_block || !std::ranges::all_of(function_.blocks[here_].instructions, &Instruction::is_marker)) {
      const BlockId fresh = function_.blocks.add({});
      function_.blocks[std::exchange(here_, fresh)].terminator = Terminator::jump(fresh);
    }
    const Terminator again = Terminator::jump(here_, function_.blocks[here_].parameters);
    const Value left = change_budget(Primitive::Subtract);
    const BlockId next = function_.blocks.add({});
    const BlockId pausing = function_.blocks.add({.is_cold = true});
    function_.blocks[std::exchange(here_, pausing)].terminator = {Exit::Switch, {left}, next, {{0, pausing}}};
    Instruction pause = call_of(program_.hooks[core::Hook::Pause]);
    pause.place = place;
    emit(pause);
    Terminator onward = Terminator::jump(next);
    if (comes_back_early(pause)) {
      const Value key = read(status_.global);
      onward = {Exit::Switch, {key}, suspends_ ? add_saving({}, again, false) : exit(), {{Status::Normal, next}}};
    }
    function_.blocks[std::exchange(here_, next)].terminator = std::move(onward);
  }

  void check_call(Instruction call) {
    const bool is_saved = suspends(call);
    const ValueList results = call.results;
    emit(std::move(call));
    if (is_saved) return save_unless(Status::Normal, results);
    leave_if(read(status_.global), unwinds_ ? forget(program_, function_, results) : std::vector<Instruction>());
  }

  // The runtime drops the frame if the status is a failure, so that needs no releases of its own.
  void save_unless(Status::Key key, const ValueList& awaited) {
    const Value found = read(status_.global);
    const BlockId next = function_.blocks.add({});
    const BlockId saving = add_saving(awaited, Terminator::jump(next), false);
    function_.blocks[std::exchange(here_, next)].terminator = {Exit::Switch, {found}, saving, {{key, next}}};
  }

  BlockId add_saving(const ValueList& awaited, Terminator onward, bool catches) {
    const Instruction marker{
        .op = Op::Primitive, .primitive = Primitive::Suspend, .variant = catches ? 1U : 0U, .operands = awaited};
    return function_.blocks.add({.instructions = {marker}, .terminator = std::move(onward), .is_cold = true});
  }

  // Elsewhere a back end calls the hook, which by then is one that does not come back.
  void check_overflow(Instruction arithmetic) {
    if (!unwinds_) return emit(std::move(arithmetic));
    Instruction report = call_of(program_.hooks[core::Hook::Overflow], {arithmetic.operands.back()});
    report.place = arithmetic.place;
    const Value overflows = function_.add_local(core::u32_type);
    arithmetic.op = Op::Flagged;
    arithmetic.operands.truncate(2);
    arithmetic.results.push_back(overflows);
    emit(std::move(arithmetic));
    leave_if(overflows, {std::move(report)});
  }

  void leave_if(Value condition, std::vector<Instruction> steps) {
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
    return exit_ = function_.blocks.add(
               {.terminator = Terminator::returning(blanks_for(program_, function_.results)), .is_cold = true});
  }

  void mark_if_cold(Block& block) const {
    if (!block.terminator.target) return;
    bool is_doomed = true;
    for_each_successor(block.terminator, [&](BlockId next) { is_doomed &= function_.blocks[next].is_cold; });
    block.is_cold |= is_doomed;
  }

  Program& program_;
  const UnwindPlan& plan_;
  Status status_;
  Function& function_;
  bool suspends_;
  bool unwinds_;
  std::vector<Instruction> last_steps_;
  BlockId here_;
  BlockId exit_;
};

}  // namespace

ValueList blanks_for(Program& program, const TypeList& slots) {
  ValueList blanks;
  for (const TypeId slot : slots)
    blanks.push_back(core::is_number(slot) ? program.constants.number(0, slot) : program.constants.blank(slot));
  return blanks;
}

std::vector<Instruction> forget(Program& program, const Function& function, const ValueList& blanks) {
  std::vector<Instruction> steps;
  for (const Value blank : blanks) {
    if (program.target.counts_references() && program.layouts.is_reference(function.locals[blank.local()]))
      steps.push_back({.op = Op::Forget, .operands = {blank}});
  }
  return steps;
}

void unwind_function(Program& program, const UnwindPlan& plan, Status status, FunctionId id,
                     std::vector<Instruction> last_steps) {
  FunctionUnwinder(program, plan, status, id, std::move(last_steps)).run();
}

}  // namespace xo::mir

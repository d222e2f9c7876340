#include "mir/unwind/plan.hpp"

#include <algorithm>
#include <utility>

namespace xo::mir {

using core::Hook;

namespace {

Graph without_calls_of(const std::vector<bool>& callees, Graph calls) {
  for (std::vector<uint32_t>& targets : calls) std::erase_if(targets, [&](uint32_t target) { return callees[target]; });
  return calls;
}

}  // namespace

TypeId frame_type(const Program& program) {
  if (!program.hooks[Hook::SaveFrame]) return {};
  const Function& save = program.functions[program.hooks[Hook::SaveFrame]];
  return program.type_of(save, save.parameters()[0]);
}

UnwindPlan::UnwindPlan(Program& program, const Reach& reach) : program_(program), calls_(program, reach) {
  for (const FunctionId id : reach.functions) survey(id);
  Marks is_sealed(calls_.edges.size());
  for (const FunctionId id : reach.functions) is_sealed[id.index] = program.functions[id].info.is_sealed;
  can_fail_ = reached_from(reversed(without_calls_of(is_sealed, calls_.edges)), origins_);
  add_exports(reach);
  // A failure stops at an attempt, but a suspension passes through it.
  for (const auto [function, body] : attempts_) {
    calls_.edges[function].push_back(body);
    wanted_.push_back(body);
  }
  std::vector<Node> frames;
  if (const TypeId frame = frame_type(program)) frames.push_back(calls_.node_of(frame));
  is_below_frame_ = reached_from(calls_.edges, frames);
  const Graph open_calls = without_calls_of(is_sealed, calls_.edges);
  wanted_.append_range(frames);
  unwinds_ = reached_from(open_calls, wanted_);
  for (Node node = 0; node < unwinds_.size(); ++node) unwinds_[node] = unwinds_[node] && can_fail_[node];
  is_empty_ = !std::ranges::contains(unwinds_, true);
  find_suspensions(reach, open_calls, frames);
}

// A clean-up may suspend a failure that is on its way. Its callers will never go on, so up to the next attempt they
// need no frames, and just unwind.
void UnwindPlan::find_suspensions(const Reach& reach, const Graph& calls, const std::vector<Node>& frames) {
  leads_to_suspension_ = reached_from(reversed(calls), suspending_);
  never_returns_.resize(calls.size());
  for (bool changed = !suspending_.empty(); std::exchange(changed, false);) {
    for (const FunctionId id : reach.functions) {
      // Elsewhere it may be a recursion without end, whose frames must be counted.
      const Function& function = program_.functions[id];
      if (function.info.is_runtime && !never_returns_[id.index] && can_fail_[id.index] && !may_return(function))
        changed = never_returns_[id.index] = true;
    }
  }
  for (const auto [function, body] : attempts_) {
    if (leads_to_suspension_[body]) suspending_.push_back(function);
  }
  can_suspend_ = reached_from(reversed(without_calls_of(never_returns_, calls)), suspending_);
  suspends_ = reached_from(calls, frames);
  for (Node node = 0; node < suspends_.size(); ++node) suspends_[node] = suspends_[node] && can_suspend_[node];
}

bool UnwindPlan::may_return(const Function& function) const {
  const auto stops = [&](const Instruction& each) {
    return each.is(Primitive::Unwind) || (each.op == Op::Call && never_returns_[each.callee.index]);
  };
  Table<BlockId, bool> is_reached(function.blocks.size());
  is_reached[entry_block] = true;
  for (const BlockId id : function.blocks.ids()) {
    const Block& block = function.blocks[id];
    if (!is_reached[id] || std::ranges::any_of(block.instructions, stops)) continue;
    if (block.terminator.kind == Exit::Return) return true;
    for_each_successor(block.terminator, [&](BlockId next) { is_reached[next] = true; });
  }
  return function.info.import.has_value();
}

bool UnwindPlan::unwinds(const Function& function, const Instruction& instruction) const {
  if (instruction.op == Op::Call) return unwinds(instruction.callee);
  const std::optional<Node> callee = callee_of(function, instruction);
  return callee && unwinds_[*callee];
}

bool UnwindPlan::can_suspend(const Function& function, const Instruction& call) const {
  if (call.op == Op::Call)
    return holds(can_suspend_, call.callee) && !never_returns_[call.callee.index] && !is_sealed(call.callee);
  if (call.is(Primitive::Attempt)) return leads_to_suspension_[calls_.callee_of(function, call)];
  return call.op == Op::Apply && can_suspend_[calls_.callee_of(function, call)];
}

std::optional<UnwindPlan::Node> UnwindPlan::callee_of(const Function& function, const Instruction& instruction) const {
  if (instruction.is_call()) return calls_.callee_of(function, instruction);
  if (instruction.is(Primitive::Poll)) return program_.hooks[Hook::Pause].index;
  if (effect_of(instruction) == core::Effect::Fails) return program_.hooks[Hook::Overflow].index;
  return std::nullopt;
}

void UnwindPlan::survey(FunctionId id) {
  const Function& function = program_.functions[id];
  std::vector<Node>& callees = calls_.edges[id.index];
  const FunctionId check = program_.hooks[Hook::CheckHost];
  if (check && function.info.import && function.info.import->may_throw) callees.push_back(check.index);
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.op != Op::Primitive) continue;
      if (const std::optional<Node> callee = callee_of(function, instruction)) callees.push_back(*callee);
      if (instruction.is(Primitive::Unwind)) origins_.push_back(id.index);
      if (instruction.is(Primitive::Suspend)) suspending_.push_back(id.index);
      if (instruction.is(Primitive::Attempt)) attempts_.emplace_back(id.index, calls_.callee_of(function, instruction));
    }
  }
}

void UnwindPlan::add_exports(const Reach& reach) {
  std::vector<Node> exports;
  for (const Export& exported : program_.exports) {
    if (exported.function) exports.push_back(exported.function.index);
  }
  // In a program with handlers each call has one too, which must be taken off however the call ends.
  if (program_.hooks[Hook::EnterCall]) return wanted_.append_range(exports);
  if (!program_.is_library || !program_.target.counts_references()) return;
  const Marks is_called = reached_from(calls_.edges, exports);
  for (const FunctionId id : reach.functions) {
    if (is_called[id.index] && can_fail_[id.index] && holds_memory_on_failure(program_.functions[id]))
      wanted_.push_back(id.index);
  }
}

// Whether it can fail after it has come by a reference. One that it was given, its caller had come by.
bool UnwindPlan::holds_memory_on_failure(const Function& function) const {
  const auto gives_reference = [&](const Instruction& instruction) {
    const Gives gives = what_it_gives(instruction);
    return (gives == Gives::Owned || gives == Gives::Glimpsed) &&
           std::ranges::any_of(instruction.results, [&](Value result) {
             return program_.layouts.is_reference(function.locals[result.local()]);
           });
  };
  Table<BlockId, bool> holds_at_start(function.blocks.size());
  for (bool changed = true; std::exchange(changed, false);) {
    for (const BlockId id : function.blocks.ids()) {
      bool holds = holds_at_start[id];
      for (const Instruction& instruction : function.blocks[id].instructions) {
        const std::optional<Node> callee = callee_of(function, instruction);
        if (holds && (callee ? can_fail_[*callee] : instruction.is(Primitive::Unwind))) return true;
        holds |= gives_reference(instruction);
      }
      for_each_successor(function.blocks[id].terminator, [&](BlockId next) {
        changed |= holds && !holds_at_start[next] && next <= id;
        if (holds) holds_at_start[next] = true;
      });
    }
  }
  return false;
}

}  // namespace xo::mir

#include "mir/unwind/plan.hpp"

#include <algorithm>
#include <utility>

namespace xo::mir {
namespace {

using core::Hook;

Graph reversed(const Graph& graph) {
  Graph callers(graph.size());
  for (uint32_t caller = 0; caller < graph.size(); ++caller) {
    for (const uint32_t callee : graph[caller]) callers[callee].push_back(caller);
  }
  return callers;
}

std::vector<bool> reached_from(const Graph& graph, std::vector<uint32_t> pending) {
  std::vector<bool> reached(graph.size());
  while (!pending.empty()) {
    const uint32_t node = pending.back();
    pending.pop_back();
    if (!reached[node]) pending.append_range(graph[node]);
    reached[node] = true;
  }
  return reached;
}

}  // namespace

UnwindPlan::UnwindPlan(Program& program)
    : program_(program),
      first_type_(static_cast<Node>(program.functions.size())),
      calls_(program.functions.size() + program.types.size()) {
  const Reach reach = find_reach(program);
  for (const auto [type, variant] : reach.closures)
    calls_[node_of(type)].push_back(program.types.variants(type)[variant].entry.index);
  for (const FunctionId id : reach.functions) survey(id);
  can_fail_ = reached_from(reversed(calls_), origins_);
  add_exports(reach);
  unwinds_ = reached_from(calls_, wanted_);
  for (Node node = 0; node < unwinds_.size(); ++node) unwinds_[node] = unwinds_[node] && can_fail_[node];
  is_empty_ = !std::ranges::contains(unwinds_, true);
}

bool UnwindPlan::unwinds(const Function& function, const Instruction& instruction) const {
  if (instruction.op == Op::Call) return unwinds(instruction.callee);
  const std::optional<Node> callee = callee_of(function, instruction);
  return callee && unwinds_[*callee];
}

std::optional<UnwindPlan::Node> UnwindPlan::callee_of(const Function& function, const Instruction& instruction) const {
  if (instruction.op == Op::Call) return instruction.callee.index;
  if (instruction.op == Op::Apply) return node_of(program_.type_of(function, instruction.operands[0]));
  if (effect_of(instruction) == core::Effect::Fails) return program_.hooks[Hook::Overflow].index;
  return std::nullopt;
}

void UnwindPlan::survey(FunctionId id) {
  const Function& function = program_.functions[id];
  const FunctionId check = program_.hooks[Hook::CheckHost];
  if (check && function.info.import && function.info.import->may_throw) calls_[id.index].push_back(check.index);
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (const std::optional<Node> callee = callee_of(function, instruction)) calls_[id.index].push_back(*callee);
      if (instruction.is(Primitive::Unwind)) origins_.push_back(id.index);
      if (instruction.is(Primitive::Attempt))
        wanted_.push_back(node_of(program_.type_of(function, instruction.operands[0])));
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
  const Marks is_called = reached_from(calls_, exports);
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

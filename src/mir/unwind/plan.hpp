// Which functions a failure or a suspension must return through.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "mir/analysis/call_graph.hpp"

namespace xo::mir {

// A function unwinds if it can fail, and lies below a catch, a frame, or a function of a library that holds memory. So
// one that does not unwind has nothing to give back, and can end its host's call on the spot.
//
// It suspends if it can, and lies below a frame. What only the main process runs waits on the stack instead.
class UnwindPlan {
 public:
  explicit UnwindPlan(Program& program) : UnwindPlan(program, find_reach(program)) {}

  bool is_empty() const { return is_empty_; }
  // None of these holds of a function that was added since.
  bool can_fail(FunctionId function) const { return holds(can_fail_, function); }
  bool unwinds(FunctionId function) const { return holds(unwinds_, function); }
  bool is_below_frame(FunctionId function) const { return holds(is_below_frame_, function); }
  bool leads_to_suspension(FunctionId function) const { return holds(leads_to_suspension_, function); }
  bool suspends(FunctionId function) const { return holds(suspends_, function); }
  // Whether the instruction is a call that may come back failing, or arithmetic whose overflow would.
  bool unwinds(const Function& function, const Instruction& instruction) const;
  bool can_suspend(const Function& function, const Instruction& call) const;

 private:
  using Node = CallGraph::Node;
  using Marks = std::vector<bool>;

  UnwindPlan(Program& program, const Reach& reach);

  bool holds(const Marks& marks, FunctionId function) const { return calls_.has(function) && marks[function.index]; }
  std::optional<Node> callee_of(const Function& function, const Instruction& instruction) const;
  bool is_sealed(FunctionId function) const { return program_.functions[function].info.is_sealed; }
  void survey(FunctionId id);
  void find_suspensions(const Reach& reach, const Graph& calls, const std::vector<Node>& frames);
  bool may_return(const Function& function) const;
  void add_exports(const Reach& reach);
  bool holds_memory_on_failure(const Function& function) const;

  Program& program_;
  CallGraph calls_;
  // The functions in which a failure starts to unwind, and those whose callers want it to.
  std::vector<Node> origins_;
  std::vector<Node> wanted_;
  std::vector<Node> suspending_;
  // Each function that has one, and the type of its body.
  std::vector<std::pair<Node, Node>> attempts_;
  Marks can_fail_;
  Marks unwinds_;
  Marks leads_to_suspension_;
  Marks never_returns_;
  // And then go on.
  Marks can_suspend_;
  Marks suspends_;
  Marks is_below_frame_;
  bool is_empty_ = true;
};

// The type of the closures that a process starts as, and that its calls are saved as. None if nothing suspends.
TypeId frame_type(const Program& program);

}  // namespace xo::mir

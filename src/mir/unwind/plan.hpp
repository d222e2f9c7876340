// Which functions a failure must return through.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/components.hpp"
#include "mir/analysis/call_graph.hpp"

namespace xo::mir {

// A function unwinds if it can fail, and lies below a catch or below a function of a library that holds memory. So
// one that does not unwind has nothing to give back, and can end its host's call on the spot.
class UnwindPlan {
 public:
  explicit UnwindPlan(Program& program);

  bool is_empty() const { return is_empty_; }
  // Neither holds of a function that was added since.
  bool can_fail(FunctionId function) const { return function.index < first_type_ && can_fail_[function.index]; }
  bool unwinds(FunctionId function) const { return function.index < first_type_ && unwinds_[function.index]; }
  // Whether the instruction is a call that may come back failing, or arithmetic whose overflow would.
  bool unwinds(const Function& function, const Instruction& instruction) const;

 private:
  // In the graph of calls, each function type is a node after the functions, with an edge to each of its closures.
  using Node = uint32_t;
  using Marks = std::vector<bool>;

  Node node_of(TypeId type) const { return first_type_ + type.index; }
  std::optional<Node> callee_of(const Function& function, const Instruction& instruction) const;
  void survey(FunctionId id);
  void add_exports(const Reach& reach);
  bool holds_memory_on_failure(const Function& function) const;

  Program& program_;
  Node first_type_;
  Graph calls_;
  // The functions in which a failure starts to unwind, and those whose callers want it to.
  std::vector<Node> origins_;
  std::vector<Node> wanted_;
  Marks can_fail_;
  Marks unwinds_;
  bool is_empty_ = true;
};

}  // namespace xo::mir

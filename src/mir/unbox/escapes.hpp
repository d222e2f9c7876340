// Escape analysis for cells. One is confined if it is only read, written and lent to calls, so that it cannot outlive
// the function that makes it, and has one name in each function that sees it.
#pragma once

#include <vector>

#include "mir/analysis/call_graph.hpp"

namespace xo::mir {

class Escapes {
 public:
  explicit Escapes(Program& program);

  bool is_confined(FunctionId function, Value value);
  bool has_confined(FunctionId function);
  // The places of the confined parameters that the function, or one that it calls, may write.
  std::vector<size_t> outputs(FunctionId function);

 private:
  // A cell of some function. Those that calls pass to each other form a class, which escapes as a whole.
  using CellId = Id<struct CellTag>;
  struct Cell {
    CellId leader;
    bool escapes = false;
    bool is_written = false;
    // The arguments that it is the parameter for.
    std::vector<CellId> sources;
  };

  CellId cell_of(FunctionId function, Value value) const;
  CellId class_of(CellId cell);
  void escape(FunctionId function, Value value);
  void survey(FunctionId id, bool has_unseen_callers);
  void survey(FunctionId function, const Instruction& instruction);
  void pass(FunctionId function, const Instruction& call);
  void spread_writes();
  bool keep_tail_calls(const Reach& reach);
  bool keep_tail_call(FunctionId caller, const Instruction& call);

  Program& program_;
  Table<CellId, Cell> cells_;
  // Empty for a function without cells.
  Table<FunctionId, Table<LocalId, CellId>> names_;
};

}  // namespace xo::mir

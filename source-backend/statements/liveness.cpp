// Walks a routine backwards, and again until what its loops need no longer grows.
#include <ranges>

#include "source-backend/statements/statements.hpp"

namespace xo::source {
namespace {

using Live = std::set<VariableId>;

class Liveness {
 public:
  explicit Liveness(Routine& routine) : routine_(routine) {}

  std::set<NodeId> run() && {
    for (has_grown_ = true; std::exchange(has_grown_, false);) {
      last_reads_.clear();
      Live live;
      walk(routine_.body, live);
    }
    return std::move(last_reads_);
  }

 private:
  void walk(Block& block, Live& live) {
    for (Statement& statement : std::views::reverse(block)) {
      pass(statement, live);
      if (statement.value) read(statement.value, live);
    }
  }

  void pass(Statement& statement, Live& live) {
    using enum Statement::Kind;
    switch (statement.kind) {
      case Declare:
      case Set: live.erase(statement.variable); return;
      case Return:
      case Unreachable: return live.clear();
      case Break: live = *after_scopes_.at(statement.label); return;
      case Repeat: live = *before_loops_.at(statement.label); return;
      case Scope: after_scopes_[statement.label] = &(statement.live = live); return walk(statement.blocks[0], live);
      case Loop:
        before_loops_[statement.label] = &statement.live;
        walk(statement.blocks[0], live = statement.live);
        has_grown_ |= live != statement.live;
        statement.live = live;
        return;
      case Switch:
        statement.live = std::exchange(live, {});
        for (Block& option : statement.blocks) {
          Live before = statement.live;
          walk(option, before);
          live.merge(before);
        }
        return;
      default: return;
    }
  }

  void read(NodeId id, Live& live) {
    const Node& node = routine_[id];
    if (node.op == Op::Variable && live.insert(node.variable()).second) last_reads_.insert(id);
    if (node.op != Op::Switch) {
      for (const NodeId child : std::views::reverse(node.children)) read(child, live);
      return;
    }
    Live otherwise = live;
    read(node.children[2], otherwise);
    read(node.children[1], live);
    live.merge(otherwise);
    read(node.children[0], live);
  }

  Routine& routine_;
  std::map<uint32_t, const Live*> after_scopes_;
  std::map<uint32_t, const Live*> before_loops_;
  std::set<NodeId> last_reads_;
  bool has_grown_ = false;
};

}  // namespace

std::set<NodeId> find_liveness(Routine& routine) {
  return Liveness(routine).run();
}

}  // namespace xo::source

#include <algorithm>
#include <ranges>
#include <utility>

#include "source-backend/statements/statements.hpp"

namespace xo::source {
namespace {

using Kind = Statement::Kind;

bool breaks_to(const Block& block, uint32_t label) {
  return std::ranges::any_of(block, [&](const Statement& each) {
    return (each.kind == Kind::Break && each.label == label) ||
           std::ranges::any_of(each.blocks, [&](const Block& inner) { return breaks_to(inner, label); });
  });
}

// A jump, and where the end of a block leads to.
using Exit = std::pair<Kind, uint32_t>;

class Pruner {
 public:
  void prune(Block& block, const std::set<Exit>& at_end) {
    if (!block.empty() && at_end.contains({block.back().kind, block.back().label})) block.pop_back();
    Block kept;
    for (Statement& statement : block) {
      std::set<Exit> exits = &statement == &block.back() ? at_end : std::set<Exit>();
      if (statement.kind == Kind::Scope) exits.emplace(Kind::Break, statement.label);
      if (statement.kind == Kind::Loop) exits = {{Kind::Repeat, statement.label}};
      if (statement.kind == Kind::Break) broken_.insert(statement.label);
      for (Block& inner : statement.blocks) prune(inner, exits);
      if (statement.kind == Kind::Scope && broken_.erase(statement.label) == 0) {
        kept.append_range(std::views::as_rvalue(statement.blocks[0]));
      } else {
        kept.push_back(std::move(statement));
      }
    }
    block = std::move(kept);
  }

 private:
  std::set<uint32_t> broken_;
};

// Takes out a block that can follow the choice, because the other does not go on.
Block lift_one_side(Statement& choice) {
  const bool first_ends = !falls_through(choice.blocks[0]);
  const bool last_is_short = choice.blocks[1].size() < choice.blocks[0].size();
  const bool lifts_first = (!first_ends || last_is_short) && !falls_through(choice.blocks[1]);
  return lifts_first || first_ends ? std::exchange(choice.blocks[lifts_first ? 0 : 1], {}) : Block();
}

// `if c { return x } else { rest }` becomes `if c { return x } rest`, so that a run of tests does not nest.
void flatten(Block& block) {
  Block flat;
  for (Block pending = std::exchange(block, {}); !pending.empty();) {
    Block rest;
    for (auto each = pending.begin(); each != pending.end() && rest.empty(); ++each) {
      Statement& statement = flat.emplace_back(std::move(*each));
      if (statement.kind == Kind::Switch && statement.keys.size() == 1) rest = lift_one_side(statement);
      if (!rest.empty()) rest.append_range(std::ranges::subrange(each + 1, pending.end()) | std::views::as_rvalue);
      for (Block& inner : statement.blocks) flatten(inner);
    }
    pending = std::move(rest);
  }
  block = std::move(flat);
}

// Statements are numbered in order, so a block is a range of numbers.
class Declarer {
 public:
  explicit Declarer(Routine& routine)
      : routine_(routine), last_mention_(routine.function.variables.size()), is_declared_(last_mention_.size()) {}

  void run() {
    routine_.sets.resize(last_mention_.size());
    for (const VariableId parameter : routine_.function.parameters) is_declared_[parameter] = true;
    walk(routine_.body);
    is_placing_ = true;
    count_ = 0;
    walk(routine_.body);
  }

 private:
  struct Level {
    size_t end;
    Block placed;
  };

  void walk(Block& block) {
    if (is_placing_) levels_.push_back({ends_.at(&block)});
    for (Statement& statement : block) {
      ++count_;
      if (statement.value) walk(statement.value);
      if (statement.variable) statement.declares = mention(statement.variable, true);
      for (Block& inner : statement.blocks) walk(inner);
      if (is_placing_) levels_.back().placed.push_back(std::move(statement));
    }
    if (!is_placing_) {
      ends_[&block] = count_++;
      return;
    }
    ++count_;
    block = std::move(levels_.back().placed);
    levels_.pop_back();
  }

  void walk(NodeId id) {
    const Node& node = routine_[id];
    if (node.op == Op::Variable) mention(node.variable(), false);
    for (const NodeId child : node.children) {
      if (node.op == Op::Lambda) is_declared_[routine_[child].variable()] = true;
      walk(child);
    }
    if (node.op != Op::Lambda) return;
    walk(routine_.lambdas.at(id));
    ++count_;
  }

  // Says whether this is the declaration.
  bool mention(VariableId variable, bool is_set) {
    if (!is_placing_) {
      last_mention_[variable] = count_;
      routine_.sets[variable] += is_set ? 1 : 0;
      return false;
    }
    if (is_declared_[variable]) return false;
    is_declared_[variable] = true;
    const auto home = std::ranges::find_if(levels_.rbegin(), levels_.rend(),
                                           [&](const Level& level) { return level.end >= last_mention_[variable]; });
    if (is_set && home == levels_.rbegin()) return true;
    home->placed.push_back({.kind = Kind::Declare, .variable = variable});
    return false;
  }

  Routine& routine_;
  Table<VariableId, size_t> last_mention_;
  Table<VariableId, bool> is_declared_;
  std::map<const Block*, size_t> ends_;
  std::vector<Level> levels_;
  size_t count_ = 0;
  bool is_placing_ = false;
};

}  // namespace

bool falls_through(const Statement& statement) {
  switch (statement.kind) {
    case Kind::Switch:
      return std::ranges::any_of(statement.blocks, [](const Block& each) { return falls_through(each); });
    case Kind::Scope: return falls_through(statement.blocks[0]) || breaks_to(statement.blocks[0], statement.label);
    default: return statement.kind < Kind::Return || statement.kind == Kind::Link;
  }
}

bool falls_through(const Block& block) {
  return block.empty() || falls_through(block.back());
}

bool has_effect(const core::Function& function, NodeId value) {
  const Node& node = function.nodes[value];
  if (node.op == Op::Lambda) return false;
  if (node.op == Op::Call || node.op == Op::Apply || node.op == Op::SetGlobal) return true;
  if (node.op == Op::Primitive && core::effect_of(node.primitive()) > core::Effect::Reads) return true;
  return std::ranges::any_of(node.children, [&](NodeId child) { return has_effect(function, child); });
}

void tidy(Routine& routine) {
  const auto tidy_block = [](Block& block) {
    Pruner().prune(block, {});
    flatten(block);
  };
  tidy_block(routine.body);
  for (auto& [lambda, body] : routine.lambdas) tidy_block(body);
  Declarer(routine).run();
}

std::set<VariableId> captures_of(const Routine& routine, NodeId lambda) {
  std::set<VariableId> read;
  std::set<VariableId> own;
  for (std::vector pending{lambda}; !pending.empty();) {
    const NodeId id = pending.back();
    const Node& node = routine[id];
    pending.pop_back();
    pending.append_range(node.children);
    if (node.op == Op::Variable) read.insert(node.variable());
    if (node.op != Op::Lambda) continue;
    for (const NodeId parameter : node.children) own.insert(routine[parameter].variable());
    for_each_statement(routine.lambdas.at(id), [&](const Statement& statement) {
      if (statement.variable) own.insert(statement.variable);
      if (statement.value) pending.push_back(statement.value);
    });
  }
  std::erase_if(read, [&](VariableId each) { return own.contains(each); });
  return read;
}

void for_each_node(const Routine& routine, const std::function<void(NodeId)>& visit) {
  std::vector<const Block*> blocks{&routine.body};
  std::vector<NodeId> pending;
  for (size_t next = 0; next < blocks.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows meanwhile.
    for_each_statement(*blocks[next], [&](const Statement& statement) {
      if (statement.value) pending.push_back(statement.value);
      while (!pending.empty()) {
        const NodeId id = pending.back();
        pending.pop_back();
        visit(id);
        pending.append_range(std::views::reverse(routine[id].children));
        if (routine[id].op == Op::Lambda) blocks.push_back(&routine.lambdas.at(id));
      }
    });
  }
}

}  // namespace xo::source

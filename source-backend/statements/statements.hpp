// A function of Core as statements, which is what JavaScript, Rust and OCaml are written from.
//
//   let n = switch a { 0: jump done; else: f(a) }       done: { if a == 0 { break done }
//   g(n)                                           =>           n = f(a); return g(n) }
//   done: 1                                             return 1
//
// A value is a tree of Core that has no effect on control or on variables. Its only Switch is on a Bool.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "core/ir.hpp"

namespace xo::source {

using core::FunctionId;
using core::Node;
using core::NodeId;
using core::Op;
using core::Primitive;
using core::TypeId;
using core::TypeKind;
using core::VariableId;

// As the key of a Switch.
inline constexpr int64_t true_key = core::true_variant;

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind : uint8_t {
    // Of a variable that a nested block sets first.
    Declare,
    Set,
    Do,
    Return,
    // Adds `value` to the list that the function builds. A Return then gives the rest of that list.
    Link,
    // On `value`. It has a block for each of `keys`, and a last one for all else.
    Switch,
    // These have one block. A Break leaves its Scope, and a Repeat or the block's end starts its Loop again.
    Scope,
    Loop,
    Break,
    Repeat,
    Unreachable,
  };

  Kind kind;
  NodeId value;
  VariableId variable;
  uint32_t label = 0;
  std::vector<int64_t> keys;
  std::vector<Block> blocks;
  // Of a Set that is its variable's declaration too.
  bool declares = false;
  // From `find_liveness`: what is read after a Switch or a Scope, or from the start of a Loop.
  std::set<VariableId> live;
};

struct Routine {
  core::Function function;
  Block body;
  // Such a Lambda's children are its parameters, and its `target` is the node that it was made from.
  std::map<NodeId, Block> lambdas;
  bool has_links = false;
  // How many statements set each variable.
  Table<VariableId, uint32_t> sets;

  const Node& operator[](NodeId id) const { return function.nodes[id]; }
};

struct Shaping {
  // If it is set, tail calls of this function become a loop.
  FunctionId self;
  // Whether `[item, ..self(rest)]` does too. No other call is then a tail call.
  bool links_lists = false;
};

// It also leaves out what the facts of the build rule out.
Routine structure(const core::Types& types, core::Function function, Shaping shaping);

// Whether the function has a `[item, ..self(rest)]` in tail position.
bool builds_list(const core::Types& types, const core::Function& function, FunctionId self);

// Whether control can get to what follows.
bool falls_through(const Statement& statement);
bool falls_through(const Block& block);

// Whether it matters if, or when, a value is computed.
bool has_effect(const core::Function& function, NodeId value);

// Removes the jumps and scopes that say nothing, and declares each variable in the innermost block that will do.
void tidy(Routine& routine);

// For a routine without lambdas. Gives the reads after which their variable is dead.
std::set<NodeId> find_liveness(Routine& routine);

void for_each_statement(auto& block, const auto& visit) {
  for (auto& statement : block) {
    visit(statement);
    for (auto& inner : statement.blocks) for_each_statement(inner, visit);
  }
}

// The variables from outside that a Lambda reads.
std::set<VariableId> captures_of(const Routine& routine, NodeId lambda);

// Each node of each value, in lambdas too.
void for_each_node(const Routine& routine, const std::function<void(NodeId)>& visit);

}  // namespace xo::source

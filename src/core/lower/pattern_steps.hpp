#pragma once

#include <variant>
#include <vector>

#include "core/lower/function_lowering.hpp"

namespace xo::core {

// The straight-line code that ends a match: checks that may jump away, and the binding of names.
struct PatternSteps {
  FunctionLowering& lowering;
  Label mismatch;
  NodeList nodes;
  std::vector<ast::PatternId> names;
  // Those that are bound only once nothing can jump away.
  std::vector<ast::PatternId> unread;

  void require(NodeId condition) { nodes.push_back(lowering.require(condition, mismatch)); }

  bool is_name(ast::PatternId pattern) const {
    return pattern && std::holds_alternative<ast::VariablePattern>(lowering.syntax.patterns[pattern].node);
  }

  void bind(ast::PatternId name, NodeId value) {
    nodes.push_back(lowering.bind_name(name, value));
    names.push_back(name);
  }

  void bind_unread() {
    for (const ast::PatternId name : unread) bind(name, lowering.read_now(name));
  }
};

}  // namespace xo::core

// A Gleam body comes before an Erlang external, unless it cannot work: many are there only for the JavaScript target.
#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "core/lower/program_lowering.hpp"
#include "project/erlang.hpp"

namespace xo::core {
namespace {

bool only_fails(const ast::Module& syntax, ast::ExprId id) {
  const auto& node = syntax.exprs[id].node;
  if (const auto* block = std::get_if<ast::Block>(&node)) {
    const auto is_let = [&](ast::ExprId step) { return std::holds_alternative<ast::Let>(syntax.exprs[step].node); };
    const auto last = std::ranges::find_if_not(block->statements, is_let);
    return last != block->statements.end() && only_fails(syntax, *last);
  }
  return std::holds_alternative<ast::Panic>(node) || std::holds_alternative<ast::Todo>(node);
}

}  // namespace

void ProgramLowering::note_erlang_external(check::FunctionId source) {
  const ast::External* external = project::erlang_external(syntax_of(source));
  Function& function = program.functions[functions_[source]];
  if (options.target.is_script()) return;
  if (external == nullptr || function.info.import || checked.functions[source].replacement) return;
  if (project::is_cast(syntax_of(source), options.target.has_bindings())) return;
  erlang_externals_[functions_[source]] = external;
  const ast::Module& syntax = project.modules[checked.functions[source].module].syntax;
  function.is_pending = !function.body || only_fails(syntax, syntax_of(source).body);
  has_bodies_to_judge_ |= !function.is_pending;
}

// A body cannot work if it leads to a function with no implementation.
void ProgramLowering::pass_over_dead_bodies() {
  if (!std::exchange(has_bodies_to_judge_, false)) return;
  std::vector<std::vector<FunctionId>> callers(program.functions.size());
  std::vector<FunctionId> dead;
  for (const FunctionId id : program.functions.ids()) {
    const Function& function = program.functions[id];
    if (!function.declaration.empty() && !erlang_externals_.contains(id)) dead.push_back(id);
    for (const Node& node : function.nodes) {
      if (node.op == Op::Call || node.op == Op::Constant || node.op == Op::FunctionValue)
        callers[node.function().index].push_back(id);
    }
  }
  while (!dead.empty()) {
    const FunctionId last = dead.back();
    dead.pop_back();
    for (const FunctionId caller : std::exchange(callers[last.index], {})) {
      if (erlang_externals_.contains(caller)) {
        program.functions[caller].is_pending = true;
      } else {
        dead.push_back(caller);
      }
    }
  }
}

}  // namespace xo::core

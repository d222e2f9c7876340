// The nodes of the graph are the functions, then the constants, then the top-level statements.
//
// Each statement depends on the one before it, and a function on the statements that bind the variables it uses. So a
// statement is in a cycle exactly if it can reach a function that uses a variable which is not bound yet.
#include "check/infer/dependencies.hpp"

#include <algorithm>
#include <utility>

#include "base/components.hpp"
#include "base/text.hpp"
#include "check/children.hpp"
#include "check/infer/mention_finder.hpp"

namespace xo::check {
namespace {

// The first statement of a cycle reaches a function that uses a variable bound by the last.
void report_early_use(ModuleState& state, ast::ExprId first, ast::ExprId last) {
  Diagnostic& error = state.report(Code::UsedBeforeBound, state.span(first),
                                   "this statement can reach a function that uses a variable before it is bound");
  if (const auto* let = state.as<ast::Let>(last))
    state.relate(error, state.span(let->pattern), "the variable is bound here");
  error.hint = "bind the variable in an earlier statement";
}

class Orderer {
 public:
  explicit Orderer(ModuleState& state)
      : state_(state),
        syntax_(state.syntax),
        first_constant_(static_cast<uint32_t>(syntax_.functions.size())),
        first_statement_(first_constant_ + static_cast<uint32_t>(syntax_.constants.size())) {}

  std::vector<Group> run() {
    name_nodes();
    build_graph();
    rank_constants();
    std::vector<Group> groups;
    std::vector<uint32_t> places(graph_.size());
    for (const Component& component : components(graph_)) {
      for (const uint32_t node : component) places[node] = static_cast<uint32_t>(groups.size());
      Group& group = groups.emplace_back(group_of(component));
      for (const uint32_t node : component) {
        for (const uint32_t target : graph_[node]) group.mentions.push_back(places[target]);
      }
    }
    return groups;
  }

 private:
  void name_nodes() {
    for (const auto& [name, value] : state_.names.values) {
      if (value.is_imported) continue;
      if (const auto* function = std::get_if<FunctionId>(&value.reference)) {
        nodes_[name] = state_.program.functions[*function].index;
      } else if (const auto* constant = std::get_if<ConstantId>(&value.reference)) {
        nodes_[name] = first_constant_ + state_.program.constants[*constant].index;
      }
    }
    std::span<const ast::ExprId> rest = syntax_.statements;
    while (!rest.empty()) {
      const size_t count = state_.as<ast::Use>(rest.front()) != nullptr ? rest.size() : 1;
      if (const auto* let = state_.as<ast::Let>(rest.front())) declare_globals(*let);
      statements_.push_back(rest.first(count));
      rest = rest.subspan(count);
    }
  }

  void declare_globals(const ast::Let& let) {
    std::vector<ast::PatternId> patterns{let.pattern};
    for (size_t next = 0; next < patterns.size(); ++next) {
      const ast::PatternId pattern = patterns[next];
      add_children(syntax_, pattern, patterns);
      const auto* variable = state_.as<ast::VariablePattern>(pattern);
      if (variable == nullptr) continue;
      const GlobalId global = state_.program.globals.add(
          {state_.id, variable->name, state_.types.variable(Role::Pinned), let.kind == ast::LetKind::Mutable});
      state_.environment.globals.add({.span = state_.span(pattern)});
      state_.typed.pattern_references[pattern] = global;
      name_global(variable->name, global);
    }
  }

  // Statements see a variable as they would a local. Functions see it unless a declaration has its name.
  void name_global(Symbol name, GlobalId global) {
    const DeclaredValue* earlier = state_.names.values.find(name);
    if (earlier == nullptr || earlier->is_imported) {
      state_.names.values[name] = {{.span = state_.environment.globals[global].span}, global};
      nodes_[name] = first_statement_ + static_cast<uint32_t>(statements_.size());
    } else if (const auto* first = std::get_if<GlobalId>(&earlier->reference)) {
      state_.environment.globals[*first].rebinding = state_.environment.globals[global].span;
    }
  }

  void build_graph() {
    MentionFinder finder(state_, nodes_);
    for (const ast::Function& function : syntax_.functions) graph_.push_back(finder.in_function(function));
    for (const ast::Constant& constant : syntax_.constants) graph_.push_back(finder.in_constant(constant));
    for (const std::span<const ast::ExprId> statements : statements_) {
      const auto node = static_cast<uint32_t>(graph_.size());
      std::vector<uint32_t>& edges = graph_.emplace_back(finder.in_statements(statements));
      // Inference reports a statement that itself names a later variable.
      std::erase_if(edges, [&](uint32_t target) { return target >= first_statement_; });
      if (node > first_statement_) edges.push_back(node - 1);
    }
  }

  // A constant has no type until it is inferred, so within a group the constants need an order of their own.
  void rank_constants() {
    Graph graph(syntax_.constants.size());
    for (uint32_t constant = 0; constant < graph.size(); ++constant) {
      for (const uint32_t target : graph_[first_constant_ + constant]) {
        if (target >= first_constant_ && target < first_statement_) graph[constant].push_back(target - first_constant_);
      }
    }
    constant_ranks_.resize(graph.size());
    uint32_t rank = 0;
    for (const Component& component : components(graph)) {
      for (const uint32_t constant : component) constant_ranks_[constant] = rank++;
      if (is_cycle(graph, component)) report_constant_cycle(component);
    }
  }

  // Any of them could be the one to change.
  void report_constant_cycle(const Component& cycle) {
    for (const uint32_t member : cycle) {
      const ast::Constant& constant = syntax_.constants[member];
      Diagnostic& error =
          state_.report(Code::RecursiveConstant, state_.span(constant.value),
                        concat("the constant ", state_.quote(constant.name.symbol), " is defined in terms of itself"));
      if (cycle.size() > 1) error.label = concat("through ", count_of(cycle.size() - 1, "other constant"));
    }
  }

  Group group_of(const Component& component) {
    Group group;
    std::vector<uint32_t> statements;
    for (const uint32_t node : component) {
      if (node < first_constant_) {
        group.functions.push_back(node);
      } else if (node < first_statement_) {
        group.constants.push_back(node - first_constant_);
      } else {
        statements.push_back(node - first_statement_);
      }
    }
    std::ranges::sort(group.constants, {}, [&](uint32_t constant) { return constant_ranks_[constant]; });
    std::ranges::sort(statements);
    for (const uint32_t statement : statements) group.statements.push_back(statements_[statement]);
    if (!statements.empty() && !group.functions.empty())
      report_early_use(state_, group.statements.front().front(), group.statements.back().front());
    return group;
  }

  ModuleState& state_;
  const ast::Module& syntax_;
  const uint32_t first_constant_;
  const uint32_t first_statement_;
  std::vector<std::span<const ast::ExprId>> statements_;
  SymbolMap<uint32_t> nodes_;
  Graph graph_;
  std::vector<uint32_t> constant_ranks_;
};

}  // namespace

std::vector<Group> inference_order(ModuleState& state) {
  return Orderer(state).run();
}

void check_impl_order(ModuleState& state, std::span<const Group> groups, std::span<const ImplUse> uses) {
  if (uses.empty()) return;
  Graph graph;
  std::vector<uint32_t> function_places(state.syntax.functions.size());
  for (const Group& group : groups) {
    for (const uint32_t function : group.functions) function_places[function] = static_cast<uint32_t>(graph.size());
    graph.push_back(group.mentions);
  }
  for (const auto [group, impl] : uses) {
    for (const FunctionId method : state.program.impls[impl].methods) {
      if (method)
        graph[static_cast<size_t>(group - groups.data())].push_back(
            function_places[state.program.functions[method].index]);
    }
  }
  for (Component cycle : components(graph)) {
    if (cycle.size() == 1) continue;
    std::erase_if(cycle, [&](uint32_t place) { return groups[place].statements.empty(); });
    if (cycle.empty()) continue;
    const auto [first, last] = std::ranges::minmax(cycle);
    report_early_use(state, groups[first].statements.front().front(), groups[last].statements.back().front());
  }
}

}  // namespace xo::check

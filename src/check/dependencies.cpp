// The nodes of the graph are the functions, then the constants, then the top-level statements.
//
// Each statement depends on the one before it, and a function on the statements that bind the variables it uses. So a
// statement is in a cycle exactly if it can reach a function that uses a variable which is not bound yet.
#include "check/dependencies.hpp"

#include <algorithm>
#include <utility>

#include "base/components.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "check/children.hpp"

namespace xo::check {
namespace {

// Finds the top-level names that code mentions where no local hides them.
class MentionFinder {
 public:
  MentionFinder(const ModuleState& state, const SymbolMap<uint32_t>& nodes) : state_(state), nodes_(nodes) {}

  std::vector<uint32_t> in_function(const ast::Function& function) {
    visit_function(function.parameters, function.body);
    return std::exchange(found_, {});
  }

  std::vector<uint32_t> in_constant(const ast::Constant& constant) {
    constant_ = constant.name.symbol;
    visit(constant.value);
    constant_ = {};
    return std::exchange(found_, {});
  }

  // What the statements bind stays hidden from those that follow.
  std::vector<uint32_t> in_statements(std::span<const ast::ExprId> statements) {
    for (const ast::ExprId statement : statements) visit(statement);
    return std::exchange(found_, {});
  }

 private:
  void unhide_after(size_t count) {
    for (; hidden_.size() > count; hidden_.pop_back()) --hiding_[hidden_.back()];
  }

  void mention(Symbol name) {
    const uint32_t* node = nodes_.find(name);
    if (node == nullptr || (name == constant_ && state_.hidden_imports.find(name) != nullptr)) return;
    if (hiding_[name] == 0) found_.push_back(*node);
  }

  // Whether `subject.field` is a module's member whatever the type of a top-level value of that name.
  bool is_module(ast::ExprId subject) const {
    const auto* variable = state_.as<ast::Variable>(subject);
    if (variable == nullptr || state_.imports.find(variable->name) == nullptr) return false;
    const uint32_t* node = nodes_.find(variable->name);
    return node == nullptr || *node < state_.syntax.functions.size() || variable->name == constant_ ||
           (constant_ && state_.syntax.dialect == ast::Dialect::Gleam);
  }

  void bind(ast::PatternId pattern) {
    if (const auto* variable = state_.as<ast::VariablePattern>(pattern)) {
      if (nodes_.find(variable->name) != nullptr) ++hiding_[hidden_.emplace_back(variable->name)];
      return;
    }
    if (const auto* bits = state_.as<ast::BitArray>(pattern)) visit_sizes(*bits);
    const size_t first = patterns_.size();
    add_children(state_.syntax, pattern, patterns_);
    for (size_t index = first; index < patterns_.size(); ++index) bind(patterns_[index]);
    patterns_.resize(first);
  }

  // A size sees the variables of its own bit array, but not those in the rest of the pattern.
  void visit_sizes(const ast::BitArray& bits) {
    const size_t outer = hidden_.size();
    for (size_t index = pattern_start_; index < outer; ++index) --hiding_[hidden_[index]];
    for (const ast::SegmentId segment : bits.segments) {
      for (const ast::SegmentOption& option : state_.syntax.segments[segment].options) visit(option.argument);
      bind(state_.syntax.segments[segment].pattern);
    }
    unhide_after(outer);
    for (size_t index = pattern_start_; index < outer; ++index) ++hiding_[hidden_[index]];
  }

  void bind_whole(ast::PatternId pattern) {
    pattern_start_ = hidden_.size();
    bind(pattern);
  }

  void visit_function(const std::vector<ast::Parameter>& parameters, ast::ExprId body) {
    const size_t outer = hidden_.size();
    for (const ast::Parameter& parameter : parameters) bind_whole(parameter.pattern);
    visit(body);
    unhide_after(outer);
  }

  void visit_clause(const ast::Clause& clause) {
    const size_t outer = hidden_.size();
    pattern_start_ = outer;
    for (const std::vector<ast::PatternId>& alternative : clause.alternatives) {
      for (const ast::PatternId pattern : alternative) bind(pattern);
    }
    visit(clause.guard);
    visit(clause.body);
    unhide_after(outer);
  }

  void visit_children(ast::ExprId expr) {
    const size_t outer = hidden_.size();
    const size_t first = exprs_.size();
    add_children(state_.syntax, expr, exprs_);
    for (size_t index = first; index < exprs_.size(); ++index) visit(exprs_[index]);
    exprs_.resize(first);
    unhide_after(outer);
  }

  void visit(ast::ExprId expr) {
    if (!expr) return;
    std::visit(Overloaded{
                   [&](const ast::Variable& variable) { mention(variable.name); },
                   [&](const ast::FieldAccess& access) {
                     if (!is_module(access.subject)) visit(access.subject);
                   },
                   [&](const ast::Lambda& lambda) { visit_function(lambda.parameters, lambda.body); },
                   [&](const ast::Case& match) {
                     for (const ast::ExprId subject : match.subjects) visit(subject);
                     for (const ast::Clause& clause : match.clauses) visit_clause(clause);
                   },
                   [&](const ast::Let& let) {
                     visit_children(expr);
                     bind_whole(let.pattern);
                   },
                   [&](const ast::Use& use) {
                     visit(use.call);
                     for (const ast::Parameter& parameter : use.parameters) bind_whole(parameter.pattern);
                   },
                   [&](const ast::For& loop) {
                     visit(loop.subject);
                     visit(loop.last);
                     visit_function({{.pattern = loop.pattern}}, loop.body);
                   },
                   [&](const auto&) { visit_children(expr); },
               },
               state_.syntax.exprs[expr].node);
  }

  const ModuleState& state_;
  const SymbolMap<uint32_t>& nodes_;
  // The constant being searched, if any.
  Symbol constant_;
  std::vector<uint32_t> found_;
  // The locals in scope that have a top-level name, how many hide each name, and where the current pattern's start.
  std::vector<Symbol> hidden_;
  SymbolMap<uint32_t> hiding_;
  size_t pattern_start_ = 0;
  // Stacks of the parts being visited.
  std::vector<ast::ExprId> exprs_;
  std::vector<ast::PatternId> patterns_;
};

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
    for (const Component& component : components(graph_)) groups.push_back(group_of(component));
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
      const GlobalId global =
          state_.program.globals.add({state_.id, variable->name, state_.types.variable(Role::Pinned)});
      state_.environment.globals.add({.span = state_.span(pattern), .is_mutable = let.kind == ast::LetKind::Mutable});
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

  // The first statement of a cycle reaches a function that uses a variable bound by the last.
  void report_early_use(const Group& group) {
    Diagnostic& error = state_.report(Code::UsedBeforeBound, state_.span(group.statements.front().front()),
                                      "this statement can reach a function that uses a variable before it is bound");
    if (const auto* let = state_.as<ast::Let>(group.statements.back().front())) {
      state_.relate(error, state_.span(let->pattern), "the variable is bound here");
    }
    error.hint = "bind the variable in an earlier statement";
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
    if (!statements.empty() && !group.functions.empty()) report_early_use(group);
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

}  // namespace xo::check

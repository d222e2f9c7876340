#pragma once

#include <span>
#include <utility>
#include <vector>

#include "base/overloaded.hpp"
#include "check/children.hpp"
#include "check/module_state.hpp"

namespace xo::check {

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

  void visit_block(ast::ExprId expr, const ast::Block& block) {
    const size_t outer = hidden_.size();
    for (const ast::ExprId statement : block.statements) {
      if (const auto* function = state_.as<ast::LocalFunction>(statement)) bind_whole(function->name);
    }
    visit_children(expr);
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
                   [&](const ast::Block& block) { visit_block(expr, block); },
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

}  // namespace xo::check

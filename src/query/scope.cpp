#include "query/scope.hpp"

#include <span>

#include "base/overloaded.hpp"
#include "check/children.hpp"

namespace xo::query {
namespace {

// Descends from a declaration to the cursor, and collects what is bound on the way.
class ScopeWalker {
 public:
  explicit ScopeWalker(const Analysis& analysis) : syntax_(analysis.syntax()), offset_(analysis.offset) {}

  std::vector<ast::PatternId> run() {
    for (const ast::Function& function : syntax_.functions) {
      if (!holds_cursor(function.body)) continue;
      bind(function.parameters);
      enter(function.body);
      return variables_;
    }
    enter_statements(syntax_.statements);
    return variables_;
  }

 private:
  bool holds_cursor(ast::ExprId expr) const { return expr && touches(syntax_.exprs[expr].span, offset_); }

  void bind(ast::PatternId root) {
    std::vector<ast::PatternId> parts{root};
    for (size_t next = 0; next < parts.size(); ++next) {
      const ast::PatternId part = parts[next];
      if (std::holds_alternative<ast::VariablePattern>(syntax_.patterns[part].node)) variables_.push_back(part);
      check::add_children(syntax_, part, parts);
    }
  }

  void bind(std::span<const ast::Parameter> parameters) {
    for (const ast::Parameter& parameter : parameters) bind(parameter.pattern);
  }

  void enter_statements(std::span<const ast::ExprId> statements) {
    // A nested function is visible in the whole of its block.
    for (const ast::ExprId statement : statements) {
      if (const auto* function = std::get_if<ast::LocalFunction>(&syntax_.exprs[statement].node)) bind(function->name);
    }
    for (const ast::ExprId statement : statements) {
      if (holds_cursor(statement)) return enter(statement);
      const ast::Expr& expr = syntax_.exprs[statement];
      if (expr.span.begin > offset_) return;
      if (const auto* let = std::get_if<ast::Let>(&expr.node)) bind(let->pattern);
      if (const auto* use = std::get_if<ast::Use>(&expr.node)) bind(use->parameters);
    }
  }

  void enter_clause(const ast::Clause& clause) {
    if (!holds_cursor(clause.guard) && !holds_cursor(clause.body)) return;
    for (const ast::PatternId pattern : clause.alternatives.front()) bind(pattern);
  }

  void enter(ast::ExprId expr) {
    const auto& node = syntax_.exprs[expr].node;
    if (const auto* block = std::get_if<ast::Block>(&node)) return enter_statements(block->statements);
    std::visit(Overloaded{
                   [&](const ast::Lambda& lambda) { bind(lambda.parameters); },
                   [&](const ast::Case& match) {
                     for (const ast::Clause& clause : match.clauses) enter_clause(clause);
                   },
                   [&](const ast::For& loop) {
                     if (holds_cursor(loop.body)) bind(loop.pattern);
                   },
                   [](const auto&) {},
               },
               node);
    std::vector<ast::ExprId> children;
    check::add_children(syntax_, expr, children);
    for (const ast::ExprId child : children) {
      if (holds_cursor(child)) return enter(child);
    }
  }

  const ast::Module& syntax_;
  uint32_t offset_;
  std::vector<ast::PatternId> variables_;
};

}  // namespace

std::vector<ast::PatternId> variables_in_scope(const Analysis& analysis) {
  return ScopeWalker(analysis).run();
}

}  // namespace xo::query

// This shares no code with the printer, which it checks.
#include "format/essence.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "format/trivia.hpp"
#include "syntax/print.hpp"

namespace xo::format {
namespace {

class Normaliser {
 public:
  Normaliser(Context& context, ast::Module& module) : context_(context), module_(module) {}

  void run() {
    for (ast::Import& import : module_.imports) normalise(import);
    std::ranges::stable_sort(module_.imports, {}, [&](const ast::Import& each) { return text(each.path); });
    for (ast::Function& function : module_.functions) sort_externals(function);
    for (ast::CustomType& type : module_.types) sort_externals(type);
    // A node comes after its parts.
    for (ast::Pattern& pattern : module_.patterns) normalise(pattern);
    for (ast::Expr& expr : module_.exprs) normalise(expr);
    for (ast::Segment& segment : module_.segments) {
      for (ast::SegmentOption& option : segment.options) drop_braces_around<ast::Operators>(option.argument);
    }
  }

 private:
  std::string_view text(ast::Name name) const { return context_.symbols[name.symbol]; }

  template <typename Node>
  Node* as(ast::ExprId id) {
    return std::get_if<Node>(&module_.exprs[id].node);
  }

  static void sort_externals(ast::Declaration& declaration) {
    std::ranges::sort(declaration.attributes.externals, {}, &ast::External::target);
  }

  void normalise(ast::Import& import) const {
    import.has_alias = true;
    for (ast::ImportedName& imported : import.names) imported.alias = imported.alias ? imported.alias : imported.name;
    std::ranges::stable_sort(import.names, {},
                             [&](const ast::ImportedName& each) { return std::tuple(each.is_type, text(each.name)); });
  }

  void normalise(ast::Pattern& pattern) {
    if (auto* discard = std::get_if<ast::DiscardPattern>(&pattern.node)) discard->name = context_.symbols.intern("_");
    const auto* list = std::get_if<ast::ListPattern>(&pattern.node);
    const auto* alias = std::get_if<ast::AliasPattern>(&pattern.node);
    if (list != nullptr && list->elements.empty() && list->tail) {
      pattern = module_.patterns[list->tail];
    } else if (alias != nullptr && std::holds_alternative<ast::DiscardPattern>(module_.patterns[alias->pattern].node)) {
      pattern = module_.patterns[alias->name];
    }
  }

  // Null unless the capture's first argument is a bare `_`.
  ast::Call* call_with_hole_first(const ast::Capture* capture) {
    ast::Call* call = capture == nullptr ? nullptr : as<ast::Call>(capture->call);
    return call != nullptr && call->arguments[0].value == capture->hole && !call->arguments[0].label ? call : nullptr;
  }

  void normalise_unary(ast::Expr& expr, ast::Unary unary) {
    ast::Expr operand = module_.exprs[unary.operand];
    if (const auto* inner = std::get_if<ast::Unary>(&operand.node); inner != nullptr && inner->op == unary.op) {
      expr = module_.exprs[inner->operand];
    } else if (auto* whole = std::get_if<ast::IntLiteral>(&operand.node); whole != nullptr && unary.op == negate) {
      whole->value = static_cast<int64_t>(0 - static_cast<uint64_t>(whole->value));
      expr = operand;
    } else if (auto* real = std::get_if<ast::FloatLiteral>(&operand.node); real != nullptr && unary.op == negate) {
      real->value = -real->value;
      expr = operand;
    }
  }

  template <typename Node>
  void drop_braces_around(ast::ExprId& id) {
    const auto* braces = id ? as<ast::Block>(id) : nullptr;
    if (braces != nullptr && braces->statements.size() == 1 && as<Node>(braces->statements[0]) != nullptr)
      id = braces->statements[0];
  }

  void drop_implied_todo(std::vector<ast::ExprId>& statements) {
    const auto* todo = statements.empty() ? nullptr : as<ast::Todo>(statements.back());
    if (todo != nullptr && !todo->message && (statements.size() == 1 || as<ast::Use>(statements.end()[-2]) != nullptr))
      statements.pop_back();
  }

  void normalise(ast::Expr& expr) {
    if (const ast::Call* call = call_with_hole_first(std::get_if<ast::Capture>(&expr.node))) {
      if (call->arguments.size() == 1) expr = module_.exprs[call->callee];
    } else if (const auto* unary = std::get_if<ast::Unary>(&expr.node)) {
      normalise_unary(expr, *unary);
    } else if (auto* block = std::get_if<ast::Block>(&expr.node)) {
      drop_implied_todo(block->statements);
    } else if (auto* index = std::get_if<ast::TupleIndex>(&expr.node)) {
      drop_braces_around<ast::TupleIndex>(index->tuple);
    } else if (auto* access = std::get_if<ast::FieldAccess>(&expr.node)) {
      drop_braces_around<ast::TupleIndex>(access->subject);
    } else if (auto* pipeline = std::get_if<ast::Pipeline>(&expr.node)) {
      for (ast::ExprId& step : pipeline->steps) {
        ast::Call* piped = call_with_hole_first(as<ast::Capture>(step));
        if (piped == nullptr) continue;
        piped->arguments.erase(piped->arguments.begin());
        step = as<ast::Capture>(step)->call;
      }
    }
  }

  static constexpr ast::UnaryOperator negate = ast::UnaryOperator::Negate;

  Context& context_;
  ast::Module& module_;
};

}  // namespace

std::string essence_of(Context& context, ast::Module module) {
  Normaliser(context, module).run();
  return syntax::print_ast(context, module) +
         join(Trivia(context.sources[module.file], module.dialect).comment_texts(), "\n", std::identity());
}

}  // namespace xo::format

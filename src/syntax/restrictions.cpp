#include "syntax/restrictions.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "syntax/operators.hpp"

namespace xo::syntax {
namespace {

// Where the expression stands.
struct Place {
  Code code;
  std::string_view name;
  std::string_view hint;
};

constexpr Place guard_place{Code::NotAllowedInGuard, "a guard",
                            "compute the value before the `case`, and use its name in the guard"};
constexpr Place constant_place{
    Code::NotAllowedInConstant, "a constant",
    "a constant is made of literals, constructors, `<>` and the names of constants and functions; "
    "compute anything else in a function, or in a constant of an `.xo` module"};
constexpr Place size_place{Code::NotAllowedInSize, "the size of a pattern's segment",
                           "such a size is made of integers, variables, `+`, `-`, `*`, `/` and `%`"};

std::string_view describe(const ast::Expr& expr) {
  return std::visit(Overloaded{
                        [](const ast::Call&) { return "a function call"; },
                        [](const ast::Capture&) { return "a function capture"; },
                        [](const ast::Lambda&) { return "an anonymous function"; },
                        [](const ast::Pipeline&) { return "a pipeline"; },
                        [](const ast::Block&) { return "this block"; },
                        [](const ast::Case&) { return "`case`"; },
                        [](const ast::Todo&) { return "`todo`"; },
                        [](const ast::Panic&) { return "`panic`"; },
                        [](const ast::Unary&) { return "this negation"; },
                        [](const ast::FieldAccess&) { return "this field access"; },
                        [](const ast::TupleIndex&) { return "this tuple index"; },
                        [](const auto&) { return "this expression"; },
                    },
                    expr.node);
}

bool is_integer_arithmetic(ast::BinaryOperator op) {
  using enum ast::BinaryOperator;
  return op == Add || op == Subtract || op == Multiply || op == Divide || op == Remainder;
}

class Restriction {
 public:
  Restriction(Context& context, ast::Module& module, const Place& place)
      : context_(context), module_(module), place_(place) {}

  // The names before a `.` that are known to be values and not modules.
  std::unordered_set<Symbol> values;

  void guard(ast::ExprId id) {
    const auto* unary = get<ast::Unary>(id);
    if (const auto* run = get<ast::Operators>(id)) {
      guard(run->first);
      for (const ast::Operation& operation : run->rest) guard(operation.operand);
    } else if (unary != nullptr && unary->op == ast::UnaryOperator::Not) {
      guard(unary->operand);
    } else if (ast::ExprId inner = grouped(id)) {
      guard(inner);
    } else if (!is_access_path(id)) {
      constant(id);
    }
  }

  void size(ast::ExprId id) {
    if (const auto* run = get<ast::Operators>(id)) {
      if (!allow_operators(id, is_integer_arithmetic)) return;
      size(run->first);
      for (const ast::Operation& operation : run->rest) size(operation.operand);
    } else if (ast::ExprId inner = grouped(id)) {
      size(inner);
    } else if (get<ast::IntLiteral>(id) == nullptr && !is_lower_name(id)) {
      reject(id);
    }
  }

  void constant(ast::ExprId id) {
    bool is_allowed = std::visit([&](const auto& node) { return constant_parts(id, node); }, module_.exprs[id].node);
    if (!is_allowed) reject(id);
  }

 private:
  template <typename Node>
  const Node* get(ast::ExprId id) const {
    return std::get_if<Node>(&module_.exprs[id].node);
  }

  // Each tells whether a constant may have this form, and if so restricts its parts.
  static bool constant_parts(ast::ExprId /*id*/, const auto& node) {
    using Node = std::remove_cvref_t<decltype(node)>;
    return std::is_same_v<Node, ast::IntLiteral> || std::is_same_v<Node, ast::FloatLiteral> ||
           std::is_same_v<Node, ast::StringLiteral> || std::is_same_v<Node, ast::Variable> ||
           std::is_same_v<Node, ast::Invalid>;
  }
  bool constant_parts(ast::ExprId /*id*/, const ast::FieldAccess& access) const {
    return is_lower_name(access.subject) && !values.contains(get<ast::Variable>(access.subject)->name);
  }
  bool constant_parts(ast::ExprId /*id*/, const ast::Tuple& tuple) {
    for (ast::ExprId element : tuple.elements) constant(element);
    return true;
  }
  bool constant_parts(ast::ExprId /*id*/, const ast::List& list) {
    for (ast::ExprId element : list.elements) constant(element);
    if (list.tail) constant(list.tail);
    return true;
  }
  bool constant_parts(ast::ExprId /*id*/, const ast::BitArray& bits) {
    for (ast::SegmentId segment : bits.segments) {
      constant(module_.segments[segment].value);
      for (const ast::SegmentOption& option : module_.segments[segment].options) {
        if (!option.argument || get<ast::IntLiteral>(option.argument) != nullptr) continue;
        reject(option.argument, module_.exprs[option.argument].span, "a size that is not a literal");
      }
    }
    return true;
  }
  bool constant_parts(ast::ExprId /*id*/, const ast::Call& call) {
    if (!is_constructor(call.callee)) return false;
    for (const ast::Argument& argument : call.arguments) constant(argument.value);
    return true;
  }
  bool constant_parts(ast::ExprId /*id*/, const ast::RecordUpdate& update) {
    if (!is_constructor(update.constructor)) return false;
    constant(update.record);
    for (const ast::Argument& argument : update.arguments) constant(argument.value);
    return true;
  }
  bool constant_parts(ast::ExprId id, const ast::Operators& run) {
    if (!allow_operators(id, [](ast::BinaryOperator op) { return op == ast::BinaryOperator::Concatenate; }))
      return true;
    constant(run.first);
    for (const ast::Operation& operation : run.rest) constant(operation.operand);
    return true;
  }

  // Rejects the run at its first operator that is not allowed.
  bool allow_operators(ast::ExprId id, bool (*is_allowed)(ast::BinaryOperator)) {
    const auto& operations = get<ast::Operators>(id)->rest;
    auto found = std::ranges::find_if_not(operations, is_allowed, &ast::Operation::op);
    if (found == operations.end()) return true;
    reject(id, found->span, concat("this use of `", spelling(found->op), "`"));
    return false;
  }

  // The expression in a pair of braces, or none.
  ast::ExprId grouped(ast::ExprId id) const {
    const auto* block = get<ast::Block>(id);
    return block != nullptr && block->statements.size() == 1 ? block->statements.front() : ast::ExprId();
  }

  bool is_lower_name(ast::ExprId id) const {
    const auto* variable = get<ast::Variable>(id);
    return variable != nullptr && !is_upper(context_.symbols[variable->name].front());
  }

  bool is_constructor(ast::ExprId id) const {
    const auto* access = get<ast::FieldAccess>(id);
    if (access == nullptr) return get<ast::Variable>(id) != nullptr && !is_lower_name(id);
    return is_lower_name(access->subject) && is_upper(context_.symbols[access->field.symbol].front());
  }

  // `name.field.0`, of any length.
  bool is_access_path(ast::ExprId id) const {
    if (const auto* access = get<ast::FieldAccess>(id)) return is_access_path(access->subject);
    if (const auto* index = get<ast::TupleIndex>(id)) return is_access_path(index->tuple);
    return is_lower_name(id);
  }

  void reject(ast::ExprId id) { reject(id, module_.exprs[id].span, describe(module_.exprs[id])); }

  void reject(ast::ExprId id, Span span, std::string_view form) {
    std::string message = concat(form, " is not allowed in ", place_.name);
    context_.diagnostics.report(place_.code, {module_.file, span}, std::move(message)).hint = place_.hint;
    module_.exprs[id].node = ast::Invalid();
    module_.has_syntax_errors = true;
  }

  Context& context_;
  ast::Module& module_;
  const Place& place_;
};

}  // namespace

void restrict_guard(Context& context, ast::Module& module, ast::ExprId guard) {
  Restriction(context, module, guard_place).guard(guard);
}

void restrict_pattern_size(Context& context, ast::Module& module, ast::ExprId size) {
  Restriction(context, module, size_place).size(size);
}

void restrict_constants(Context& context, ast::Module& module) {
  Restriction restriction(context, module, constant_place);
  for (const ast::Constant& constant : module.constants) restriction.values.insert(constant.name.symbol);
  for (const ast::Import& import : module.imports) restriction.values.erase(import.local_name.symbol);
  for (const ast::Constant& constant : module.constants) restriction.constant(constant.value);
}

}  // namespace xo::syntax

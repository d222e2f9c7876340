// Lowers `assert`. Under `test`, a failure also shows the values that led to it; other programs do not carry the code
// that takes.
//
//   assert f(x) == y   =>   left = f(x); right = y; if left == right then Nil else fail(show(left) <> show(right))
#include <utility>

#include "base/text.hpp"
#include "core/lower/function_lowering.hpp"

namespace xo::core {
namespace {

bool shows_evidence(const ProgramLowering& whole, project::ModuleId module) {
  return whole.program.is_test && whole.project.modules[module].origin != project::Origin::Runtime;
}

}  // namespace

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Assert& node) {
  NodeList steps;
  std::vector<Evidence> evidence;
  NodeId condition =
      shows_evidence(whole, module) ? lower_condition(node.condition, steps, evidence) : lower(node.condition);
  NodeId report = failed_assertion(syntax.exprs[expr].span, "assertion failed", node.message, evidence);
  return sequence(std::move(steps), branch(condition, nil(), report));
}

// Keeps the operands of a comparison, or the arguments of a call of a named function.
NodeId FunctionLowering::lower_condition(ast::ExprId condition, NodeList& steps, std::vector<Evidence>& evidence) {
  const auto keep = [&](std::string label, ast::ExprId part) {
    return get(evidence.emplace_back(std::move(label), bind(steps, lower(part))).value);
  };
  const auto& [span, node] = syntax.exprs[condition];
  if (const auto* negation = std::get_if<ast::Unary>(&node))
    return primitive(Primitive::Not, bool_type, {lower_condition(negation->operand, steps, evidence)});
  if (const auto* run = std::get_if<ast::Operators>(&node); run && run->rest.size() == 1) {
    const auto [op, place, operand] = run->rest[0];
    if (op == ast::BinaryOperator::And || op == ast::BinaryOperator::Or) return lower(condition);
    NodeId left = keep("left", run->first);
    NodeId right = keep("right", operand);
    return binary(op, place, left, right);
  }
  const auto* source = std::get_if<ast::Call>(&node);
  if (!source || !std::holds_alternative<check::FunctionId>(typed.references[source->callee])) return lower(condition);
  NodeList arguments;
  for (const uint32_t written : typed.argument_orders[condition])
    arguments.push_back(keep(concat("argument ", written + 1), source->arguments[written].value));
  return invoke(source->callee, span, std::move(arguments));
}

NodeId FunctionLowering::failed_assertion(Span span, std::string_view kind, ast::ExprId message,
                                          std::span<const Evidence> evidence) {
  if (!shows_evidence(whole, module)) return failure(span, nil_type, kind, message);
  NodeId text = message ? call(Hook::Append, {string(concat(kind, ": ")), lower(message)}) : string(kind);
  NodeList steps;
  for (const auto& [label, value] : evidence)
    text = get(bind(steps, call(Hook::ShowValue, {text, string(label), get(value)})));
  steps.push_back(call(Hook::Fail, {site(span), text}));
  return sequence(std::move(steps), unreachable(nil_type));
}

}  // namespace xo::core

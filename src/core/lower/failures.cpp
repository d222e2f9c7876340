// Lowers `panic`, `todo` and failed assertions.
//
//   assert f(x) == y   =>   left = f(x); right = y; if left == right then Nil else explain(left, right); fail()
//
// `explain` becomes nothing unless the program looks into a failure. Under `test`, the values are also shown.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "core/lower/function_lowering.hpp"
#include "syntax/operators.hpp"

namespace xo::core {
namespace {

using Kind = Explanation::Kind;

std::string_view words_for(Kind kind) {
  if (kind == Kind::Panic) return "panic";
  if (kind == Kind::Todo) return "todo";
  return kind == Kind::LetAssert ? "pattern match failed" : "assertion failed";
}

}  // namespace

NodeId FunctionLowering::failure(Span span, TypeId type, Kind kind, ast::ExprId message) {
  return failure(span, type, {{.kind = kind}}, message);
}

NodeId FunctionLowering::failed_match(Span span, const ast::Let& let, VariableId subject) {
  const Explanation explanation{.kind = Kind::LetAssert,
                                .span = {span.begin, syntax.exprs[let.value].span.end},
                                .operands = {{syntax.patterns[let.pattern].span}}};
  return failure(span, nil_type, {explanation, {get(subject)}, {{"value", subject}}}, let.message);
}

NodeId FunctionLowering::failure(Span span, TypeId type, Evidence evidence, ast::ExprId message) {
  NodeList steps;
  NodeList arguments{site(span), string(words_for(evidence.explanation.kind))};
  NodeList explained{site(span)};
  if (message) {
    const VariableId text = bind(steps, lower(message));
    arguments.push_back(get(text));
    explained.push_back(get(text));
  }
  if (whole.project.modules[module].origin != project::Origin::Runtime) {
    if (whole.program.is_test) {
      for (const auto& [label, value] : evidence.shown)
        steps.push_back(call(Hook::ShowValue, {string(label), get(value)}));
    }
    explained.append(evidence.values);
    steps.push_back(primitive(Primitive::Explain, nil_type, std::move(explained)));
    function.nodes[steps.back()].value = std::ssize(whole.program.explanations);
    evidence.explanation.function = function.info.name;
    evidence.explanation.has_message = static_cast<bool>(message);
    whole.program.explanations.push_back(std::move(evidence.explanation));
  }
  steps.push_back(call(message ? Hook::FailWithMessage : Hook::Fail, std::move(arguments)));
  return sequence(std::move(steps), unreachable(type));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Assert& node) {
  const Span span = syntax.exprs[expr].span;
  NodeList steps;
  Evidence evidence;
  const NodeId condition = lower_condition(node.condition, steps, evidence);
  evidence.explanation.span = {span.begin, syntax.exprs[node.condition].span.end};
  const NodeId report = failure(span, nil_type, std::move(evidence), node.message);
  return sequence(std::move(steps), branch(condition, nil(), report));
}

// Keeps the operands of an operator, or the arguments of a call.
NodeId FunctionLowering::lower_condition(ast::ExprId condition, NodeList& steps, Evidence& evidence) {
  const auto& [span, node] = syntax.exprs[condition];
  if (const auto* run = std::get_if<ast::Operators>(&node)) return lower_asserted(condition, *run, steps, evidence);
  if (const auto* source = std::get_if<ast::Call>(&node)) return lower_asserted(condition, *source, steps, evidence);
  const auto* negation = std::get_if<ast::Unary>(&node);
  const NodeId value = negation
                           ? primitive(Primitive::Not, bool_type, {lower_condition(negation->operand, steps, evidence)})
                           : lower(condition);
  evidence.explanation = {.kind = Kind::Expression, .operands = {{span, is_literal(condition)}}};
  evidence.values = {boolean(false)};
  return value;
}

NodeId FunctionLowering::lower_asserted(ast::ExprId condition, const ast::Operators& run, NodeList& steps,
                                        Evidence& evidence) {
  const auto [op, place, right_side] = run.rest.back();
  const ast::Operators before{run.first, {run.rest.begin(), run.rest.end() - 1}};
  Explanation::Operand left_side{syntax.exprs[run.first].span, before.rest.empty() && is_literal(run.first)};
  if (!before.rest.empty()) left_side.span.end = syntax.exprs[before.rest.back().operand].span.end;
  evidence.explanation = {.kind = Kind::Operator,
                          .operator_text = syntax::spelling(op),
                          .operands = {left_side, {syntax.exprs[right_side].span, is_literal(right_side)}}};

  const VariableId left = bind(steps, before.rest.empty() ? lower(run.first) : lower_node(condition, before));
  if (op == ast::BinaryOperator::And || op == ast::BinaryOperator::Or) {
    evidence.values = {get(left), boolean(false)};
    const NodeId right = lower(right_side);
    return op == ast::BinaryOperator::And ? branch(get(left), right, boolean(false))
                                          : branch(get(left), boolean(true), right);
  }
  const VariableId right = bind(steps, lower(right_side));
  evidence.values = {get(left), get(right)};
  evidence.shown = {{"left", left}, {"right", right}};
  return binary(op, place, get(left), get(right));
}

NodeId FunctionLowering::lower_asserted(ast::ExprId condition, const ast::Call& source, NodeList& steps,
                                        Evidence& evidence) {
  const Span span = syntax.exprs[condition].span;
  evidence.explanation = {.kind = Kind::Call, .callee_start = span.begin};
  NodeList arguments;
  for (const uint32_t written : typed.argument_orders[condition]) {
    const auto [label, argument] = source.arguments[written];
    const VariableId value = bind(steps, lower(argument));
    const Span own = syntax.exprs[argument].span;
    evidence.explanation.operands.push_back({{label ? label.span.begin : own.begin, own.end}, is_literal(argument)});
    evidence.values.push_back(get(value));
    evidence.shown.emplace_back(concat("argument ", written + 1), value);
    arguments.push_back(get(value));
  }
  return invoke(source.callee, span, std::move(arguments));
}

// As the official compiler counts them.
bool FunctionLowering::is_literal(ast::ExprId expr) const {
  const auto& node = syntax.exprs[expr].node;
  const auto are_literals = [&](const auto& parts, const auto& value_of) {
    return std::ranges::all_of(parts, [&](ast::ExprId part) { return is_literal(part); }, value_of);
  };
  if (const auto* list = std::get_if<ast::List>(&node)) return are_literals(list->elements, std::identity());
  if (const auto* tuple = std::get_if<ast::Tuple>(&node)) return are_literals(tuple->elements, std::identity());
  if (const auto* bits = std::get_if<ast::BitArray>(&node))
    return are_literals(bits->segments, [&](ast::SegmentId segment) { return syntax.segments[segment].value; });
  if (const auto* record = std::get_if<ast::Call>(&node)) {
    return std::holds_alternative<check::Constructor>(typed.references[record->callee]) &&
           are_literals(record->arguments, &ast::Argument::value);
  }
  if (std::holds_alternative<ast::Variable>(node)) {
    return std::holds_alternative<check::Constructor>(typed.references[expr]) &&
           whole.checked.types.kind(whole.checked.types.resolve(typed.expr_types[expr])) != check::TypeKind::Function;
  }
  return std::holds_alternative<ast::IntLiteral>(node) || std::holds_alternative<ast::FloatLiteral>(node) ||
         std::holds_alternative<ast::StringLiteral>(node);
}

}  // namespace xo::core

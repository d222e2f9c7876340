// Lowers literals, names, data and operators.
#include <utility>

#include "base/bug.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "core/lower/bit_arrays.hpp"
#include "core/lower/function_lowering.hpp"
#include "core/lower/matching.hpp"

namespace xo::core {
namespace {

using Operator = ast::BinaryOperator;

// A longer run of operators is computed by statements, so that its length does not become depth.
constexpr size_t longest_nested_run = 8;

}  // namespace

NodeId FunctionLowering::lower(ast::ExprId expr) {
  const ast::Expr& source = syntax.exprs[expr];
  const bool is_scope =
      std::holds_alternative<ast::Block>(source.node) || std::holds_alternative<ast::Case>(source.node);
  const uint32_t outer_end = std::exchange(scope_end, is_scope ? source.span.end : scope_end);
  const uint32_t outer_offset = std::exchange(offset, source.span.begin);
  NodeId lowered = std::visit([&](const auto& node) { return lower_node(expr, node); }, source.node);
  offset = outer_offset;
  scope_end = outer_end;
  return lowered;
}

NodeList FunctionLowering::lower_all(std::span<const ast::ExprId> exprs) {
  NodeList nodes;
  for (ast::ExprId expr : exprs) nodes.push_back(lower(expr));
  return nodes;
}

NodeId FunctionLowering::lower_node(ast::ExprId, const ast::Invalid&) {
  bug(concat("a syntax error in ", function.info.name, " was not reported"));
}

NodeId FunctionLowering::lower_node(ast::ExprId, const ast::StringLiteral& node) {
  return string(node.value);
}

NodeId FunctionLowering::lower_reference(ast::ExprId expr) {
  TypeId type = type_of(expr);
  auto named = [&](Op op, uint32_t target) { return add({.op = op, .type = type, .target = target}); };
  return std::visit(
      Overloaded{
          [&](check::LocalId local) {
            if (typed.locals[local].function) return eta_expand(expr, Source::NestedFunction, local.index);
            return typed.locals[local].is_generic ? copy_generic_lambda(local, type) : read_local(local);
          },
          [&](check::GlobalId global) { return named(Op::Global, whole.id_of(global).index); },
          [&](check::ConstantId constant) {
            // The runtime's numbers are offsets and sizes, which primitives need as literals.
            if (is_number(type) && !is_floating(type) &&
                whole.project.modules[module].origin == project::Origin::Runtime) {
              return integer(std::get<int64_t>(whole.literals.evaluate(module, expr)), type);
            }
            return named(Op::Constant, whole.id_of(constant).index);
          },
          [&](check::FunctionId callee) {
            const ast::Function& source = whole.syntax_of(callee);
            if (source.owner == ast::Owner::Effect) return handler_for(callee, callee, syntax.exprs[expr].span);
            if (source.attributes.primitive || source.attributes.blame_caller ||
                !whole.checked.functions[callee].needs.empty())
              return eta_expand(expr, Source::Function, callee.index);
            return named(Op::FunctionValue, whole.id_of(callee).index);
          },
          [&](check::Constructor constructor) {
            if (whole.program.types[type].kind == TypeKind::Function)
              return eta_expand(expr, Source::Constructor, constructor.variant);
            return construct(type, constructor.variant, {});
          },
          [&](check::Conversion) { return eta_expand(expr, Source::Conversion, 0); },
          [&](const auto&) -> NodeId { bug(concat("a name in ", function.info.name, " was not resolved")); },
      },
      typed.references[expr]);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Variable&) {
  return lower_reference(expr);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::FieldAccess& node) {
  if (!std::holds_alternative<check::RecordField>(typed.references[expr])) return lower_reference(expr);
  return part_of(lower(node.subject), expr);
}

// `part` is a FieldAccess or a TupleIndex.
NodeId FunctionLowering::part_of(NodeId container, ast::ExprId part) {
  TypeId type = type_of(part);
  const auto* access = std::get_if<check::RecordField>(&typed.references[part]);
  if (!access) return field(container, 0, std::get<ast::TupleIndex>(syntax.exprs[part].node).index, type);
  if (access->variant != check::RecordField::any_variant) return field(container, access->variant, access->index, type);
  auto last = static_cast<uint32_t>(whole.program.types.definition(type_of(container)).variants.size() - 1);
  if (last == 0) return field(container, 0, access->index, type);

  NodeList steps;
  VariableId subject = bind(steps, container);
  NodeList outcomes;
  for (uint32_t variant = 0; variant <= last; ++variant) {
    NodeId read = field(get(subject), variant, access->index, type);
    outcomes.push_back(variant < last ? when(variant, read) : read);
  }
  return sequence(std::move(steps), switch_on(get(subject), type, outcomes));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::TupleIndex& node) {
  return part_of(lower(node.tuple), expr);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Tuple& node) {
  TypeId type = type_of(expr);
  return construct(type, 0, lower_all(node.elements));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::List& node) {
  TypeId type = type_of(expr);
  NodeList elements = lower_all(node.elements);
  return list(type, elements, node.tail ? lower(node.tail) : NodeId());
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::BitArray& node) {
  Literals::Value value = whole.literals.evaluate(module, expr);
  if (const auto* bits = std::get_if<Bits>(&value)) return bit_array(bits->bytes, bits->size);
  return build_bit_array(*this, node);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Unary& node) {
  NodeId operand = lower(node.operand);
  if (node.op == ast::UnaryOperator::Not) return primitive(Primitive::Not, bool_type, {operand});
  return binary(Operator::Subtract, syntax.exprs[expr].span, integer(0, type_of(operand)), operand);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Operators& node) {
  if (node.rest[0].op == Operator::And || node.rest[0].op == Operator::Or) return short_circuit(node);
  if (const NodeId comparison = compare_unread(node)) return comparison;
  Literals::Value value = whole.literals.evaluate(module, expr);
  if (const auto* text = std::get_if<std::string>(&value)) return string(*text);

  NodeList steps;
  NodeId result = lower(node.first);
  for (const ast::Operation& operation : node.rest) {
    if (node.rest.size() > longest_nested_run) result = get(bind(steps, result));
    offset = operation.span.begin;
    result = binary(operation.op, operation.span, result, lower(operation.operand));
  }
  return sequence(std::move(steps), result);
}

// The last operand stays in tail position.
NodeId FunctionLowering::short_circuit(const ast::Operators& operators) {
  bool is_or = operators.rest[0].op == Operator::Or;
  Label decided = label();
  NodeList steps;
  NodeId operand = lower(operators.first);
  for (const ast::Operation& operation : operators.rest) {
    NodeId stop = when(is_or ? true_variant : false_variant, jump(decided, nil_type));
    steps.push_back(switch_on(operand, nil_type, NodeList{stop, nil()}));
    operand = lower(operation.operand);
  }
  NodeId body = sequence(std::move(steps), operand);
  return join(body, bool_type, NodeList{handler(decided, {}, boolean(is_or))});
}

// Any but `&&` and `||`.
NodeId FunctionLowering::binary(Operator op, Span span, NodeId left, NodeId right) {
  if (op == Operator::Concatenate) return call(Hook::Append, {left, right});
  if (op != Operator::Equal && op != Operator::NotEqual) return numeric(op, span, left, right);
  NodeId is_equal = primitive(Primitive::Equal, bool_type, {left, right});
  return op == Operator::Equal ? is_equal : primitive(Primitive::Not, bool_type, {is_equal});
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::RecordUpdate& node) {
  TypeId type = type_of(expr);
  uint32_t variant = std::get<check::Constructor>(typed.references[node.constructor]).variant;
  NodeList steps;
  VariableId record = bind(steps, lower(node.record));
  NodeList fields;
  for (uint32_t source : typed.argument_orders[expr]) {
    auto index = static_cast<uint32_t>(fields.size());
    fields.push_back(source == check::omitted_argument
                         ? field(get(record), variant, index, whole.program.types.variants(type)[variant].fields[index])
                         : lower(node.arguments[source].value));
  }
  return sequence(std::move(steps), construct(type, variant, std::move(fields)));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Lambda& node) {
  return identify(lambda(type_of(expr), node.parameters, [&] { return lower(node.body); }), Source::Expression,
                  expr.index);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Case& node) {
  NodeList steps;
  std::vector<VariableId> subjects;
  subjects.reserve(node.subjects.size());
  for (ast::ExprId subject : node.subjects) subjects.push_back(bind(steps, lower(subject)));
  return sequence(std::move(steps), match_clauses(*this, subjects, node.clauses, type_of(expr)));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Panic& node) {
  return failure(syntax.exprs[expr].span, type_of(expr), Explanation::Kind::Panic, node.message);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Todo& node) {
  return failure(syntax.exprs[expr].span, type_of(expr), Explanation::Kind::Todo, node.message);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Echo& node) {
  return echo(expr, lower(node.value));
}

NodeId FunctionLowering::echo(ast::ExprId expr, NodeId value) {
  const ast::Expr& source = syntax.exprs[expr];
  uint32_t line = whole.context.sources[syntax.file].line_of(source.span.begin);
  NodeList arguments{value, string(concat(whole.program.paths[syntax.file], ':', line))};
  ast::ExprId message = std::get<ast::Echo>(source.node).message;
  if (message) arguments.push_back(lower(message));
  return call(message ? Hook::EchoWithMessage : Hook::Echo, std::move(arguments), type_of(value));
}

// Of the types that can be indexed, only Bytes has no parameter.
bool FunctionLowering::is_bytes(TypeId type) const {
  return whole.program.types[type].arguments.empty();
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Index& node) {
  TypeId container = type_of(node.subject);
  Hook hook = is_bytes(container) ? Hook::BytesGet : Hook::ArrayGet;
  if (whole.program.types.is_list(container)) hook = Hook::ListGet;
  TypeId type = type_of(expr);
  return call_at(syntax.exprs[expr].span, hook, {lower(node.subject), lower(node.index)}, type);
}

}  // namespace xo::core

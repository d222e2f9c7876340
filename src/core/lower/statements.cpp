// Lowers blocks, bindings and the control flow of `.xo`. Loops become joins:
//
//   while c { body }   =>   join jump next; next: (require c else done; body; jump next); done: Nil
#include <algorithm>
#include <utility>

#include "core/lower/function_lowering.hpp"
#include "core/lower/matching.hpp"

namespace xo::core {

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Block& node) {
  if (node.statements.empty()) return failure(syntax.exprs[expr].span, type_of(expr), Explanation::Kind::Todo, {});
  const size_t outer_witnesses = witnesses_.size();
  NodeList steps;
  declare_local_functions(steps, node.statements);
  NodeId rest = lower_statements(node.statements);
  witnesses_.resize(outer_witnesses);
  return sequence(std::move(steps), rest);
}

NodeId FunctionLowering::lower_statements(std::span<const ast::ExprId> statements) {
  // Nested functions that end the block leave its value to the statement before them.
  size_t last = statements.size() - 1;
  while (last > 0 && std::holds_alternative<ast::LocalFunction>(syntax.exprs[statements[last]].node)) --last;
  NodeList steps;
  for (size_t index = 0; index <= last; ++index) {
    const ast::Expr& statement = syntax.exprs[statements[index]];
    offset = statement.span.begin;
    if (const auto* use = std::get_if<ast::Use>(&statement.node)) {
      return sequence(std::move(steps), lower_use(*use, statements.subspan(index + 1), statement.span));
    }
    const auto* binding = index < last ? std::get_if<ast::Let>(&statement.node) : nullptr;
    steps.push_back(binding ? lower_let(statements[index], *binding, false) : lower(statements[index]));
  }
  lower_all(statements.subspan(last + 1));
  return sequence(steps.first(last), steps.back());
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Use& node) {
  return lower_use(node, {}, syntax.exprs[expr].span);
}

NodeId FunctionLowering::lower_use(const ast::Use& use, std::span<const ast::ExprId> rest, Span span) {
  ast::ExprId callee = use.call;
  size_t position = 0;
  if (has_place_for(use.call, check::callback_argument)) {
    const check::ArgumentOrder& order = typed.argument_orders[use.call];
    position = std::ranges::find(order, check::callback_argument) - order.begin();
    callee = std::get<ast::Call>(syntax.exprs[use.call].node).callee;
  }
  TypeId type = whole.program.types[type_of(callee)].arguments[position];
  NodeId callback = lambda(type, use.parameters, [&] {
    return rest.empty() ? failure(span, whole.program.types[type].arguments.back(), Explanation::Kind::Todo, {})
                        : lower_statements(rest);
  });
  return pass_implicitly(use.call, {callback, check::callback_argument});
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Let& node) {
  return lower_let(expr, node, true);
}

NodeId FunctionLowering::lower_let(ast::ExprId expr, const ast::Let& let, bool gives_value) {
  const auto* local = std::get_if<check::LocalId>(&typed.pattern_references[let.pattern]);
  if (local && typed.locals[*local].is_generic) {
    generic_lambdas_[*local] = {let.value, handlers_};
    return nil();
  }
  NodeId value = lower(let.value);
  bool is_assertion = let.kind == ast::LetKind::Assert;
  if (!gives_value && !is_assertion) return destructure(let.pattern, value);
  NodeList steps;
  VariableId subject = bind(steps, value);
  if (is_assertion) {
    NodeId report = failed_match(syntax.exprs[expr].span, let, subject);
    steps.push_back(match_pattern(*this, subject, let.pattern, report));
  } else {
    steps.push_back(destructure(let.pattern, get(subject)));
  }
  return sequence(std::move(steps), gives_value ? get(subject) : nil());
}

// For a pattern that always matches.
NodeId FunctionLowering::destructure(ast::PatternId pattern, NodeId value) {
  if (std::holds_alternative<ast::VariablePattern>(syntax.patterns[pattern].node)) return bind_name(pattern, value);
  NodeList steps;
  VariableId subject = bind(steps, value);
  return sequence(std::move(steps), match_pattern(*this, subject, pattern, unreachable(nil_type)));
}

// A block whose value is dropped. Unlike any other, it may be empty.
NodeId FunctionLowering::lower_for_effect(ast::ExprId block) {
  const auto* body = std::get_if<ast::Block>(&syntax.exprs[block].node);
  if (body && body->statements.empty()) return nil();
  NodeId value = lower(block);
  return type_of(value) == nil_type ? value : sequence({value}, nil());
}

// Each `else if` is a handler, so that a long chain does not nest.
NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::If& node) {
  TypeId type = type_of(expr);
  auto outcome = [&](ast::ExprId block) { return type == nil_type ? lower_for_effect(block) : lower(block); };
  NodeId first;
  NodeList handlers;
  Label here;
  for (const ast::IfBranch& arm : node.branches) {
    NodeId condition = lower(arm.condition);
    // The runtime asks of the build, and what the answer rules out may not exist for this target.
    if (const Node& known = function.nodes[condition];
        known.op == Op::Construct && node.branches.size() == 1 &&
        whole.project.modules[module].origin == project::Origin::Runtime) {
      const ast::ExprId chosen = known.variant == true_variant ? arm.body : node.otherwise;
      return chosen ? outcome(chosen) : nil();
    }
    NodeId taken = outcome(arm.body);
    Label next = label();
    NodeId otherwise;
    if (&arm != &node.branches.back()) {
      otherwise = jump(next, type);
    } else {
      otherwise = node.otherwise ? outcome(node.otherwise) : nil();
    }
    NodeId test = branch(condition, taken, otherwise);
    if (here) {
      handlers.push_back(handler(here, {}, test));
    } else {
      first = test;
    }
    here = next;
  }
  return join(first, type, handlers);
}

NodeId FunctionLowering::loop_body(ast::ExprId body, LoopScope scope) {
  loops_.push_back(scope);
  NodeId round = lower_for_effect(body);
  loops_.pop_back();
  return sequence({round}, jump(scope.next, nil_type));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Loop& node) {
  LoopScope scope{label(), label()};
  NodeList steps;
  if (node.condition) steps.push_back(require(lower(node.condition), scope.exit));
  NodeId round = sequence(std::move(steps), loop_body(node.body, scope));
  NodeList handlers{handler(scope.next, {}, round), handler(scope.exit, {}, nil())};
  NodeId loop = join(jump(scope.next, nil_type), nil_type, handlers);
  // Only a loop that never ends has another type.
  TypeId type = type_of(expr);
  return type == nil_type ? loop : sequence({loop}, unreachable(type));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::For& node) {
  if (node.last) return for_range(node);
  return whole.program.types.is_list(type_of(node.subject)) ? for_list(node) : for_array(node, syntax.exprs[expr].span);
}

// Runs the body with `cursor` set to `first`, and then to what `advance` gives. `element` and `advance` can leave.
NodeId FunctionLowering::for_loop(const ast::For& loop, LoopScope scope, VariableId cursor, NodeId first,
                                  NodeId element, NodeId advance) {
  Label round = label();
  NodeId binding = destructure(loop.pattern, element);
  NodeList handlers{
      handler(round, {&cursor, 1}, sequence({binding}, loop_body(loop.body, scope))),
      handler(scope.next, {}, jump(round, nil_type, {advance})),
      handler(scope.exit, {}, nil()),
  };
  return join(jump(round, nil_type, {first}), nil_type, handlers);
}

// The test comes before the step, so that a range can end at the largest Int.
NodeId FunctionLowering::for_range(const ast::For& loop) {
  LoopScope scope{label(), label()};
  NodeList steps;
  VariableId low = bind(steps, lower(loop.subject));
  VariableId high = bind(steps, lower(loop.last));
  VariableId cursor = variable(type_of(low));
  NodeId has_any = require(numeric(ast::BinaryOperator::LessEqual, {}, get(low), get(high)), scope.exit);
  NodeId first = sequence({has_any}, get(low));
  NodeId has_more = require(numeric(ast::BinaryOperator::Less, {}, get(cursor), get(high)), scope.exit);
  const NodeId current = computable(get(cursor));
  const TypeId counted = type_of(current);
  // No line is to blame, because it cannot pass `high`.
  NodeId next = grows(counted)
                    ? primitive(Primitive::CheckedAdd, counted, {current, integer(1), word(0)})
                    : narrow(primitive(Primitive::Add, counted, {current, integer(1, counted)}), type_of(low));
  return sequence(std::move(steps), for_loop(loop, scope, cursor, first, get(cursor), sequence({has_more}, next)));
}

NodeId FunctionLowering::for_list(const ast::For& loop) {
  LoopScope scope{label(), label()};
  NodeList steps;
  VariableId items = bind(steps, lower(loop.subject));
  TypeId type = type_of(items);
  VariableId cell = variable(type);
  NodeList reads{switch_on(get(cell), nil_type, NodeList{when(empty_variant, jump(scope.exit, nil_type)), nil()})};
  VariableId rest = bind(reads, field(get(cell), cons_variant, 1, type));
  NodeId element =
      sequence(std::move(reads), field(get(cell), cons_variant, 0, whole.program.types[type].arguments[0]));
  return sequence(std::move(steps), for_loop(loop, scope, cell, get(items), element, get(rest)));
}

// The length is read in each round, because the body may change it.
NodeId FunctionLowering::for_array(const ast::For& loop, Span span) {
  LoopScope scope{label(), label()};
  NodeList steps;
  VariableId items = bind(steps, lower(loop.subject));
  VariableId index = variable(int_type);
  NodeId length = call(Hook::ArrayLength, {get(items)});
  NodeId has_more = require(primitive(Primitive::Less, bool_type, {get(index), length}), scope.exit);
  TypeId element_type = whole.program.types[type_of(items)].arguments[0];
  NodeId element = sequence({has_more}, call_at(span, Hook::ArrayGet, {get(items), get(index)}, element_type));
  NodeId advance = primitive(Primitive::Add, int_type, {get(index), integer(1)});
  return sequence(std::move(steps), for_loop(loop, scope, index, integer(0), element, advance));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Break&) {
  return jump(loops_.back().exit, type_of(expr));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Continue&) {
  return jump(loops_.back().next, type_of(expr));
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Return& node) {
  NodeId value = node.value ? lower(node.value) : nil();
  if (exits_on_return_ && closures_.empty())
    return sequence({call(Hook::Exit, {widen(value)})}, unreachable(type_of(expr)));
  return add({.op = Op::Return, .type = type_of(expr), .children = {value}});
}

// `Ok` and `Some` are the first variants of their types, and `Error` and `None` the second.
NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Try& node) {
  NodeList steps;
  VariableId subject = bind(steps, lower(node.subject));
  NodeList parts;
  for (TypeId part : whole.program.types.variants(type_of(subject))[1].fields)
    parts.push_back(field(get(subject), 1, 0, part));
  NodeId failed = construct(closures_.empty() ? function.result : closures_.back().result, 1, std::move(parts));
  TypeId type = type_of(expr);
  NodeList outcomes{when(0, field(get(subject), 0, 0, type)),
                    add({.op = Op::Return, .type = type, .children = {failed}})};
  return sequence(std::move(steps), switch_on(get(subject), type, outcomes));
}

}  // namespace xo::core

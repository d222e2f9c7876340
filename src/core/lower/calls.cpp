// Lowers calls, with their labels, pipes and captures.
//
//   x |> f(to: a) |> g(b, _)   =>   t1 = x; t2 = f(t1, a); g(b, t2)
#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/lower/function_lowering.hpp"
#include "project/casts.hpp"

namespace xo::core {

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Call&) {
  return lower_call(expr, {});
}

NodeId FunctionLowering::lower_call(ast::ExprId expr, Implicit implicit) {
  const auto& source = std::get<ast::Call>(syntax.exprs[expr].node);
  NodeList arguments;
  for (uint32_t written : typed.argument_orders[expr]) {
    arguments.push_back(written < source.arguments.size() ? lower(source.arguments[written].value) : implicit.value);
  }
  return invoke(source.callee, syntax.exprs[expr].span, std::move(arguments));
}

NodeId FunctionLowering::invoke(ast::ExprId callee, Span span, NodeList arguments) {
  TypeId type = whole.program.types[type_of(callee)].arguments.back();
  const check::Reference& reference = typed.references[callee];
  const auto* named = std::get_if<check::FunctionId>(&reference);
  if (named && whole.syntax_of(*named).owner != ast::Owner::Effect)
    return call_function(*named, span, type, std::move(arguments));
  if (const auto* local = std::get_if<check::LocalId>(&reference); local && typed.locals[*local].function)
    return call(nested_ids_.at(*local), type, std::move(arguments));
  if (std::holds_alternative<check::Conversion>(reference)) return convert_number(arguments[0], type, span);
  if (const auto* constructor = std::get_if<check::Constructor>(&reference)) {
    return construct(type, constructor->variant, std::move(arguments));
  }
  NodeList children{lower(callee)};
  children.append(arguments);
  return add({.op = Op::Apply, .type = type, .children = std::move(children)});
}

NodeId FunctionLowering::call_function(check::FunctionId callee, Span span, TypeId type, NodeList arguments) {
  if (const check::FunctionId replacement = whole.checked.functions[callee].replacement) callee = replacement;
  const ast::Function& source = whole.syntax_of(callee);
  if (source.attributes.primitive) {
    const std::string_view name = whole.context.symbols[source.name.symbol];
    const std::optional<Primitive> called = primitive_named(name);
    if (!called) bug(concat("there is no primitive called ", name));
    return call_primitive(*called, span, type, std::move(arguments));
  }
  if (project::is_cast(source, whole.options.target.has_bindings()))
    return call(Hook::Cast, {arguments[0], site(span)}, type);
  for (const check::Need& need : whole.checked.functions[callee].needs)
    arguments.push_back(handler_for(need.operation, callee, span));
  if (source.attributes.blame_caller) arguments.push_back(site(span));
  return call(whole.id_of(callee), type, std::move(arguments));
}

NodeId FunctionLowering::call_primitive(Primitive called, Span span, TypeId type, NodeList arguments) {
  const auto on_only_slot = [&](Primitive access) {
    NodeList operands{arguments[0], word(0)};
    operands.append(arguments.from(1));
    return primitive(access, type, std::move(operands));
  };
  switch (called) {
    case Primitive::Trap:
    case Primitive::Unwind: return sequence({primitive(called, nil_type, {})}, unreachable(type));
    case Primitive::HasFfi: return whole.project.scripts ? primitive(called, type, {}) : boolean(false);
    case Primitive::BufferIsBare:
      return whole.options.target.has_data_below_heap ? primitive(called, type, std::move(arguments)) : boolean(false);
    case Primitive::Site: return site(span);
    case Primitive::AddressSize: return integer(whole.options.target.address_size, type);
    case Primitive::IsLibrary: return boolean(whole.program.is_library);
    case Primitive::IsComponent: return boolean(whole.options.target.is_component());
    case Primitive::PrintsFailures:
      return boolean(!whole.program.is_library || (whole.options.target.is_component() && whole.options.debug));
    case Primitive::IsCollected: return boolean(!whole.options.target.counts_references());
    case Primitive::HasBindings: return boolean(whole.options.target.has_bindings());
    case Primitive::FollowsJavaScript: return boolean(whole.project.follows_javascript);
    case Primitive::HasTraces: return boolean(whole.options.debug);
    case Primitive::WrapsOverflow: return boolean(overflow_ == Overflow::Wrap);
    case Primitive::IntsGrow: return boolean(grows(int_type));
    case Primitive::IsSmall: return grows(int_type) ? primitive(called, type, std::move(arguments)) : boolean(true);
    case Primitive::Within:
    case Primitive::NoLarger: return grows(int_type) ? primitive(called, type, std::move(arguments)) : arguments[0];
    case Primitive::IsForSize: return boolean(whole.options.for_size);
    case Primitive::HasVectors:
      return boolean(whole.options.target.allows_vectors(whole.program.is_library) && !whole.options.for_size);
    case Primitive::ChecksLeaks: return boolean(whole.options.check_leaks);
    case Primitive::RecursesOnHeap: return boolean(whole.options.recurses_on_heap);
    case Primitive::HasThreads:
      return whole.options.target.has_threads && !whole.program.is_library ? primitive(called, type, {})
                                                                           : boolean(false);
    case Primitive::Inspect: return call(Hook::Inspect, std::move(arguments));
    case Primitive::StringWindow:
    case Primitive::BitsWindow:
    case Primitive::CodepointFromWord: return construct(type, 0, std::move(arguments));
    case Primitive::StringBuffer:
    case Primitive::BitsBuffer:
    case Primitive::CodepointToWord: return field(arguments[0], 0, 0, type);
    case Primitive::StringStart:
    case Primitive::BitsStart: return field(arguments[0], 0, 1, type);
    case Primitive::StringEnd:
    case Primitive::BitsEnd: return field(arguments[0], 0, 2, type);
    case Primitive::CellNew: return cell(arguments[0]);
    case Primitive::CellGet: return on_only_slot(Primitive::SlotsGet);
    case Primitive::CellTake: return on_only_slot(Primitive::SlotsTake);
    case Primitive::CellSet: return on_only_slot(Primitive::SlotsSet);
    default: return primitive(called, type, std::move(arguments));
  }
}

NodeId FunctionLowering::eta_expand(ast::ExprId callee, Source source, uint32_t identity) {
  TypeId type = type_of(callee);
  const NodeId expanded = closure(type, [&](std::vector<VariableId>& parameters) {
    const TypeList& signature = whole.program.types[type].arguments;
    NodeList arguments;
    for (size_t index = 0; index + 1 < signature.size(); ++index) {
      arguments.push_back(get(parameters.emplace_back(variable(signature[index]))));
    }
    return invoke(callee, syntax.exprs[callee].span, std::move(arguments));
  });
  return identify(expanded, source, identity);
}

bool FunctionLowering::has_place_for(ast::ExprId target, uint32_t marker) const {
  return std::ranges::contains(typed.argument_orders[target], marker);
}

NodeId FunctionLowering::pass_implicitly(ast::ExprId target, Implicit implicit) {
  if (has_place_for(target, implicit.marker)) return lower_call(target, implicit);
  const ast::Expr& source = syntax.exprs[target];
  if (const auto* step = std::get_if<ast::Echo>(&source.node); step && !step->value)
    return echo(target, implicit.value);
  // Filling the hole in place, with no closure, keeps a self call through a pipe a loop.
  if (const auto* capture = std::get_if<ast::Capture>(&source.node)) {
    NodeList steps;
    holes_[capture->hole] = bind(steps, implicit.value);
    return sequence(std::move(steps), lower(capture->call));
  }
  return invoke(target, source.span, {implicit.value});
}

NodeId FunctionLowering::lower_node(ast::ExprId, const ast::Pipeline& node) {
  NodeList steps;
  NodeId value = lower(node.first);
  for (ast::ExprId step : node.steps) {
    offset = syntax.exprs[step].span.begin;
    value = pass_implicitly(step, {get(bind(steps, value)), check::piped_argument});
  }
  return sequence(std::move(steps), value);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Capture& node) {
  const NodeId made = closure(type_of(expr), [&](std::vector<VariableId>& parameters) {
    holes_[node.hole] = parameters.emplace_back(variable(type_of(node.hole)));
    return lower(node.call);
  });
  return identify(made, Source::Expression, expr.index);
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::Hole&) {
  return get(holes_.at(expr));
}

}  // namespace xo::core

// Lowers nested functions and handlers. A handler is a closure, which the functions that need it take as an argument.
//
//   handle { work() } with Log { fn log(line) { ... } }     =>     log = fn(line) { ... }; work(log)
#include <utility>

#include "base/text.hpp"
#include "core/lower/function_lowering.hpp"

namespace xo::core {

// A copy of a function is chosen by its signature, so that of a nested one must have every type that chooses an impl.
void FunctionLowering::declare_local_functions(NodeList& steps, std::span<const ast::ExprId> statements) {
  bool has_any = false;
  for (ast::ExprId statement : statements) {
    const auto* nested = std::get_if<ast::LocalFunction>(&syntax.exprs[statement].node);
    if (!nested) continue;
    nested_ids_[std::get<check::LocalId>(typed.pattern_references[nested->name])] = whole.program.functions.add({});
    has_any = true;
  }
  for (const check::Constraint& constraint : constraints_.first(has_any ? constraints_.size() : 0)) {
    TypeId type = whole.program.types.intern(TypeKind::Data, {convert(constraint.type)}, list_definition.index);
    witnesses_.push_back(bind(steps, list(type, {})));
  }
}

NodeId FunctionLowering::lower_node(ast::ExprId expr, const ast::LocalFunction& node) {
  const auto local = std::get<check::LocalId>(typed.pattern_references[node.name]);
  const auto& source = std::get<ast::Lambda>(syntax.exprs[node.lambda].node);
  const TypeList& signature = whole.program.types[type_of(node.lambda)].arguments;
  NestedFunction nested{nested_ids_.at(local),
                        {concat(function.info.name, '/', whole.context.symbols[typed.locals[local].name]),
                         {syntax.file, syntax.exprs[expr].span}}};
  nested.info.home = function.info.home;
  nested.info.is_hidden = function.info.is_hidden;
  nested.info.preemption = function.info.preemption;
  closures_.push_back({VariableId(function.variables.size()), signature.back()});
  for (const ast::Parameter& parameter : source.parameters)
    nested.parameters.push_back(parameter_variable(parameter.pattern, signature[nested.parameters.size()]));
  NodeList steps;
  for (VariableId witness : witnesses_) steps.push_back(get(witness));
  nested.body = sequence(std::move(steps), lower(source.body));
  closures_.pop_back();
  nested_.push_back(std::move(nested));
  return nil();
}

NodeId FunctionLowering::lower_node(ast::ExprId, const ast::Handle& node) {
  NodeList steps;
  Handlers inner = handlers_;
  for (const ast::Handler& each : node.handlers) {
    for (ast::ExprId id : each.functions) {
      const auto [name, code] = std::get<ast::LocalFunction>(syntax.exprs[id].node);
      inner[std::get<check::FunctionId>(typed.pattern_references[name])] = bind(steps, lower(code));
    }
  }
  Handlers outer = std::exchange(handlers_, std::move(inner));
  NodeId body = lower(node.body);
  handlers_ = std::move(outer);
  return sequence(std::move(steps), body);
}

// `user` is the function, mentioned at the span, that needs the operation.
NodeId FunctionLowering::handler_for(check::FunctionId operation, check::FunctionId user, Span span) {
  if (auto found = handlers_.find(operation); found != handlers_.end()) return use_variable(found->second);
  whole.leave_to_host(operation, user, {syntax.file, span});
  return add({Op::FunctionValue, convert(whole.checked.functions[operation].type), whole.id_of(operation).index});
}

}  // namespace xo::core

#include "check/infer/inference.hpp"

#include <utility>

namespace xo::check {

Inference::Inference(ModuleState& state, ValueEntities entities)
    : state_(state),
      entities_(std::move(entities)),
      scope_(state),
      numbers_(state),
      generaliser_(state),
      solver_(state),
      expressions_(state, scope_, numbers_, generaliser_, solver_) {}

void Inference::finish_module(std::span<const Group> groups) {
  numbers_.settle_module();
  check_impl_order(state_, groups, solver_.settle_module());
}

void Inference::infer_group(const Group& group) {
  const auto set_in_progress = [&](bool value) {
    for (const uint32_t index : group.functions) {
      state_.environment.functions[state_.typed.functions[index]].is_in_progress = value;
    }
  };
  scope_.begin_group();
  solver_.begin_group(group);
  earlier_top_level_bindings_ = top_level_bindings_.size();
  set_in_progress(true);
  for (const uint32_t index : group.constants) infer_constant(index);
  for (const std::span<const ast::ExprId> statements : group.statements) infer_top_level(statements);
  for (const uint32_t index : group.functions) infer_function(index);
  set_in_progress(false);

  numbers_.settle_group();
  generaliser_.generalise(group);
  solver_.settle_group();
}

void Inference::begin_item(const Reference& item, EntityId entity, Frame frame,
                           std::span<const TypeId> type_variables) {
  solver_.begin_item(item);
  state_.usage.enter(entity);
  scope_.begin_item(frame, type_variables);
}

void Inference::infer_function(uint32_t index) {
  const ast::Function& function = state_.syntax.functions[index];
  if (!function.body) return;
  const FunctionId id = state_.typed.functions[index];
  const std::span<const TypeId> signature = state_.types.arguments(state_.program.functions[id].type);
  const std::vector<TypeId>& variables = state_.environment.functions[id].type_variables;

  for (const TypeId variable : variables) state_.types.set_role(variable, Role::Rigid);
  begin_item(id, entities_.functions[index], {.result = signature.back()}, variables);
  expressions_.infer_function(function, signature);
  for (const TypeId variable : variables) state_.types.set_role(variable, Role::Generic);
}

void Inference::infer_constant(uint32_t index) {
  const ast::Constant& constant = state_.syntax.constants[index];
  const ConstantId id = state_.typed.constants[index];
  begin_item(id, entities_.constants[index], {.kind = FrameKind::Constant});
  const Symbol name = constant.name.symbol;
  const auto swap_with_import = [&] {
    if (state_.hidden_imports.find(name) != nullptr) std::swap(state_.hidden_imports[name], state_.names.values[name]);
  };
  swap_with_import();
  TypeId type = expressions_.infer_scoped(constant.value);
  swap_with_import();
  state_.environment.constants[id].variant = state_.types.variant(type);
  if (constant.annotation) {
    const TypeId annotated = scope_.annotations.resolve(constant.annotation);
    if (!require_annotated(state_, annotated, type, state_.span(constant.value), constant.annotation)) type = annotated;
    for (const TypeId variable : scope_.annotations.variables()) state_.types.set_role(variable, Role::Generic);
  }
  state_.program.constants[id].type = state_.types.without_variants(type);
}

void Inference::infer_top_level(std::span<const ast::ExprId> statements) {
  begin_item({}, Usage::root, {.kind = FrameKind::TopLevel, .result = state_.simple(prelude::int_type)});
  std::swap(scope_.bindings, top_level_bindings_);
  expressions_.infer_statements(statements);
  std::swap(scope_.bindings, top_level_bindings_);
}

}  // namespace xo::check

// Infers a recursive group, then makes it generic.
//
// Within the group, a function is generic only in the variables that its annotations name; and within its own body,
// not even in those.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/infer/inference.hpp"
#include "check/limits.hpp"

namespace xo::check {

Inference::Inference(ModuleState& state, ValueEntities entities)
    : state_(state),
      types_(state.types),
      typed_(state.typed),
      entities_(std::move(entities)),
      annotations_(state, AnnotationSite::Body),
      solver_(state) {}

void Inference::finish_module(std::span<const Group> groups) {
  settle_module_numbers();
  check_impl_order(state_, groups, solver_.settle_module());
}

void Inference::infer_group(const Group& group) {
  const auto set_in_progress = [&](bool value) {
    for (const uint32_t index : group.functions) {
      state_.environment.functions[typed_.functions[index]].is_in_progress = value;
    }
  };
  group_ = &group;
  earlier_top_level_bindings_ = top_level_scope_.size();
  set_in_progress(true);
  for (const uint32_t index : group.constants) infer_constant(index);
  for (const Statements statements : group.statements) infer_top_level(statements);
  for (const uint32_t index : group.functions) infer_function(index);
  set_in_progress(false);

  settle_numbers();
  generalise(group);
  settle_early_uses();
  settle_generic_uses();
  solver_.settle_group();
}

void Inference::begin_item(Reference item, EntityId entity, FrameKind kind, std::span<const TypeId> type_variables) {
  item_ = item;
  state_.usage.enter(entity);
  annotations_.restart(type_variables);
  frames_.assign(1, {.kind = kind});
}

void Inference::infer_function(uint32_t index) {
  const ast::Function& function = state_.syntax.functions[index];
  if (!function.body) return;
  const FunctionId id = typed_.functions[index];
  const std::span<const TypeId> signature = types_.arguments(state_.program.functions[id].type);
  const std::vector<TypeId>& variables = state_.environment.functions[id].type_variables;

  for (const TypeId variable : variables) types_.set_role(variable, Role::Rigid);
  begin_item(id, entities_.functions[index], FrameKind::Function, variables);
  frames_.back().result = signature.back();
  const ScopeMark mark = open_scope();
  bind_parameters(function.parameters, signature);
  infer_body(function.body, function.result);
  close_scope(mark);
  for (const TypeId variable : variables) types_.set_role(variable, Role::Generic);
}

void Inference::infer_constant(uint32_t index) {
  const ast::Constant& constant = state_.syntax.constants[index];
  const ConstantId id = typed_.constants[index];
  begin_item(id, entities_.constants[index], FrameKind::Constant);
  const Symbol name = constant.name.symbol;
  const auto swap_with_import = [&] {
    if (state_.hidden_imports.find(name) != nullptr) std::swap(state_.hidden_imports[name], state_.names.values[name]);
  };
  swap_with_import();
  TypeId type = infer_scoped(constant.value);
  swap_with_import();
  state_.environment.constants[id].variant = types_.variant(type);
  if (constant.annotation) {
    const TypeId annotated = annotations_.resolve(constant.annotation);
    if (!require_annotated(annotated, type, state_.span(constant.value), constant.annotation)) type = annotated;
    for (const TypeId variable : annotations_.variables()) types_.set_role(variable, Role::Generic);
  }
  state_.program.constants[id].type = types_.without_variants(type);
}

void Inference::infer_top_level(Statements statements) {
  begin_item({}, Usage::root, FrameKind::TopLevel);
  frames_.back().result = simple(prelude::int_type);
  std::swap(scope_, top_level_scope_);
  infer_statements(statements);
  std::swap(scope_, top_level_scope_);
}

void Inference::generalise(const Group& group) {
  Program& program = state_.program;
  for (const uint32_t index : group.constants) {
    TypeId& type = program.constants[typed_.constants[index]].type;
    type = generalise_within_limit(state_, type, state_.syntax.constants[index]);
  }
  for (const uint32_t index : group.functions) {
    TypeId& type = program.functions[typed_.functions[index]].type;
    type = generalise_within_limit(state_, type, state_.syntax.functions[index]);
  }
}

// A use that replaced a function's named variables shares the parts of its type that were not known yet. If those
// turn out to have the same variables, the use is an instance only once the two functions' variables are one:
//
//   fn first(x: a) { case .. { .. -> x   .. -> second(x) } }
//   fn second(y: b) { first(y) }                                 fn(b) -> a, until a is b
void Inference::settle_early_uses() {
  for (bool merged = true; std::exchange(merged, false);) {
    std::erase_if(early_uses_, [&](const EarlyUse& use) {
      const TypeId actual = types_.instantiate(state_.program.functions[use.function].type);
      const TypeId assumed = typed_.expr_types[use.expr];
      const Unified result = types_.unify_merging(actual, assumed, merged);
      if (result == Unified::Yes) return false;
      state_.report_mismatch(result, assumed, actual, state_.span(use.expr)).hint =
          "annotate the parameters and the result of this recursive function in full";
      return true;
    });
  }
  early_uses_.clear();
}

// `let same = fn(x: a) { x }` is generic. Nearly always its uses agree, and then the variable becomes their type.
void Inference::settle_generic_uses() {
  const auto try_fix = [&] {
    std::vector<Instance> instances;
    for (const GenericUse& use : generic_uses_)
      instances.insert(instances.end(), use.instances.begin(), use.instances.end());
    return types_.try_fix(instances);
  };
  if (!generic_uses_.empty() && !try_fix()) {
    for (GenericUse& use : generic_uses_) {
      if (!std::ranges::binary_search(named_lambdas_, use.local)) continue;
      typed_.locals[use.local].is_generic = true;
      std::erase_if(use.instances, [&](const Instance& each) { return types_.role(each.variable) == Role::Released; });
    }
    for (const GenericUse& use : generic_uses_) {
      if (types_.try_fix(use.instances)) continue;
      const Local& local = typed_.locals[use.local];
      state_.report_mismatch(Unified::Mismatch, typed_.expr_types[use.expr], local.type, state_.span(use.expr)).hint =
          concat(state_.quote(local.name), " has one type; only a function can be used at several");
    }
  }
  generic_uses_.clear();
  named_lambdas_.clear();
  has_released_variables_ = false;
}

}  // namespace xo::check

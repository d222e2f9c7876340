#include "check/infer/constraints.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "check/declare/traits.hpp"

namespace xo::check {
namespace {

// Instantiates a type together with constraints on its variables, and matches it with another. Gives the constraints
// as they then are; nothing if the types do not match.
std::optional<std::vector<Constraint>> instantiate_at(Types& types, TypeId generic,
                                                      std::span<const Constraint> constraints, TypeId actual) {
  std::vector<TypeId> parts;
  for (const Constraint& constraint : constraints) parts.push_back(constraint.type);
  parts.push_back(generic);
  const std::span<const TypeId> fresh = types.arguments(types.instantiate(types.tuple(parts)));
  if (types.unify(fresh.back(), actual) != Unified::Yes) return std::nullopt;
  std::vector<Constraint> instances;
  for (const Constraint& constraint : constraints) instances.push_back({constraint.trait, fresh[instances.size()]});
  return instances;
}

}  // namespace

std::vector<Constraint>* ConstraintSolver::constraints_of(const Reference& reference) {
  if (const auto* function = std::get_if<FunctionId>(&reference))
    return &state_.program.functions[*function].constraints;
  const auto* constant = std::get_if<ConstantId>(&reference);
  return constant == nullptr ? nullptr : &state_.program.constants[*constant].constraints;
}

TypeId ConstraintSolver::type_of(const Reference& reference) const {
  if (const auto* function = std::get_if<FunctionId>(&reference)) return state_.program.functions[*function].type;
  return state_.program.constants[std::get<ConstantId>(reference)].type;
}

void ConstraintSolver::note_use(ast::ExprId expr) {
  if (!state_.program.traits.empty() && constraints_of(state_.typed.references[expr]) != nullptr)
    uses_.push_back({expr, user_, group_});
}

// Functions of the group gain constraints meanwhile, which their uses in it must then meet.
void ConstraintSolver::settle_group() {
  for (bool changed = true; std::exchange(changed, false);) {
    for (Use& use : uses_) changed = settle(use) || changed;
  }
  uses_.clear();
}

std::vector<ImplUse> ConstraintSolver::settle_module() {
  is_module_settled_ = true;
  for (const auto& [use, constraint] : postponed_) solve(use, constraint);
  return std::move(impl_uses_);
}

// Tells whether there was anything left to do.
bool ConstraintSolver::settle(Use& use) {
  const Reference& used = state_.typed.references[use.expr];
  const std::vector<Constraint>& constraints = *constraints_of(used);
  if (use.settled == constraints.size() || types_.is_error(type_of(used))) return false;
  const auto wanted = instantiate_at(types_, state_.as_seen(type_of(used)), std::span(constraints).subspan(use.settled),
                                     state_.typed.expr_types[use.expr]);
  use.settled = constraints.size();
  if (!wanted) return true;
  for (const Constraint& constraint : *wanted) solve(use, constraint);
  return true;
}

// Each impl asks only about parts of its type, so this ends.
void ConstraintSolver::solve(const Use& use, Constraint whole) {
  std::vector<Constraint> pending{whole};
  std::set<std::pair<TraitId, TypeId>> seen;
  const size_t errors_before = state_.error_count;
  while (!pending.empty() && state_.error_count == errors_before) {
    const Constraint wanted{pending.back().trait, types_.without_variants(pending.back().type)};
    pending.pop_back();
    if (wanted.type == Types::error || !seen.emplace(wanted.trait, wanted.type).second) continue;
    if (types_.kind(wanted.type) == TypeKind::Variable) {
      solve_for_variable(use, wanted, whole);
      continue;
    }
    const auto found = state_.environment.impls.find(state_.environment.key_of(wanted));
    if (found == state_.environment.impls.end()) {
      if (!state_.names.is_incomplete)
        report_missing(use, wanted, whole).hint = "write one in the module of the trait or of the type";
      return;
    }
    const Impl& impl = state_.program.impls[found->second];
    if (impl.module == state_.id) impl_uses_.push_back({use.group, found->second});
    if (const auto parts = instantiate_at(types_, state_.as_seen(impl.head.type), impl.constraints, wanted.type)) {
      pending.append_range(*parts);
    } else {
      TypePrinter names = state_.printer(impl.head.type, wanted.type);
      Diagnostic& error = report_missing(use, wanted, whole);
      error.message = concat("there is no `impl ", show_constraint(state_, wanted, names), '`');
      error.notes.push_back(concat("There is only `impl ", show_constraint(state_, impl.head, names), "`."));
    }
  }
}

void ConstraintSolver::solve_for_variable(const Use& use, Constraint wanted, Constraint whole) {
  const Role role = types_.role(wanted.type);
  if (role == Role::Pinned && !is_module_settled_) {
    postponed_.emplace_back(use, wanted);
    return;
  }
  std::vector<Constraint>* given = constraints_of(use.user);
  if (role == Role::Generic && given != nullptr &&
      std::ranges::contains(types_.variables_in(type_of(use.user)), wanted.type)) {
    const auto is_same = [&](Constraint each) {
      return each.trait == wanted.trait && types_.resolve(each.type) == wanted.type;
    };
    if (std::ranges::any_of(*given, is_same)) return;
    const auto* function = std::get_if<FunctionId>(&use.user);
    if (function == nullptr || state_.environment.syntax_of(*function).owner != ast::Owner::Impl)
      return given->push_back(wanted);
    report_missing(use, wanted, whole).hint = concat("add `where ", show_constraint(state_, wanted), "` to the `impl`");
    return;
  }
  // After an error, the type may be open only because of that.
  if (state_.error_count > 0 || state_.has_unchecked_code) return;
  const std::string trait = state_.quote(state_.program.traits[wanted.trait].name);
  Diagnostic& error = state_.report(Code::AmbiguousImpl, state_.span(use.expr),
                                    concat("nothing says which `impl` of ", trait, " this uses"));
  error.label = concat("it needs `", show_constraint(state_, whole), '`');
  error.hint =
      role == Role::Released ? "only a top-level function can use a trait at several types" : "add a type annotation";
}

Diagnostic& ConstraintSolver::report_missing(const Use& use, Constraint wanted, Constraint whole) {
  Diagnostic& error = state_.report(Code::MissingImpl, state_.span(use.expr),
                                    concat("there is no `impl ", show_constraint(state_, wanted), '`'));
  if (wanted.trait != whole.trait || !types_.same(wanted.type, whole.type))
    error.label = concat("it needs `", show_constraint(state_, whole), '`');
  return error;
}

}  // namespace xo::check

// Checks each module after those that it imports: names first, then types a recursive group at a time, then the rules
// that need types, then warnings.
#include <algorithm>
#include <ranges>

#include "base/bug.hpp"
#include "check/checker.hpp"
#include "check/declare/declarations.hpp"
#include "check/declare/imports.hpp"
#include "check/declare/known.hpp"
#include "check/declare/misfits.hpp"
#include "check/declare/polyfills.hpp"
#include "check/entries.hpp"
#include "check/infer/dependencies.hpp"
#include "check/infer/inference.hpp"
#include "check/program.hpp"
#include "check/rules/rules.hpp"
#include "check/warnings/purity.hpp"
#include "check/warnings/warnings.hpp"

namespace xo::check {
namespace {

// A misfit must not fix the type of a module variable that the other parts use.
void infer_if_it_fits(ModuleState& polyfill, const ModuleState& module, Inference& inference, const Group& group) {
  const auto is_misfit = [&](uint32_t index) {
    return polyfill.program.functions[polyfill.typed.functions[index]].is_misfit;
  };
  if (std::ranges::any_of(group.functions, is_misfit)) return;
  Fit fit(polyfill);
  polyfill.types.begin_trial();
  inference.infer_group(group);
  for (const uint32_t index : group.functions) check_replacement(polyfill, module, index);
  const bool fits = !fit.fails();
  polyfill.types.end_trial(fits);
  if (fits) return;
  inference.forget_last_group();
  leave_out_group(polyfill, group);
  inherit_values(polyfill, module);
}

// `subject` is the module of a polyfill, and otherwise null.
void check_values(ModuleState& state, const ModuleState* subject) {
  Inference inference(state, declare_values(state));
  mark_known_declarations(state);
  if (subject != nullptr) inherit_values(state, *subject);
  const std::vector<Group> groups = inference_order(state);
  for (const Group& group : groups) {
    if (subject != nullptr && state.is_bundled_polyfill()) {
      infer_if_it_fits(state, *subject, inference, group);
    } else {
      inference.infer_group(group);
    }
  }
  inference.finish_module(groups);

  infer_needs(state);
  // These look at every node, and hold of a polyfill whatever its package is like.
  if (!state.has_misfits) {
    check_early_calls(state);
    check_literal_ranges(state);
  }
  if (!state.is_bundled_polyfill()) report_private_type_leaks(state);
  find_pure_functions(state, groups);
}

void finish(ModuleState& state) {
  if (state.wants_warnings && !state.has_unchecked_code) {
    warn_of_suspect_code(state);
    warn_of_unreachable_code(state);
    warn_of_unused_variables(state);
    // A polyfill may use any of the module's names.
    if (state.module.polyfills.empty()) state.usage.report_unused(state);
  }
  state.flush();
}

void check_module(Environment& environment, ModuleId module) {
  // Polyfills are checked with their module.
  if (environment.project.modules[module].subject) return;
  ModuleState state(environment, module);
  declare_imports(state);
  if (state.module.is_entry) begin_entry(state);
  StableVector<ModuleState> polyfills;
  for (const ModuleId id : std::views::reverse(state.module.polyfills))
    declare_imports(polyfills.emplace_back(environment, id));
  declare_types(state, polyfills);
  check_values(state, nullptr);
  for (ModuleState& polyfill : polyfills) {
    check_values(polyfill, &state);
    replace_functions(polyfill, state);
    finish(polyfill);
  }
  if (state.module.is_entry) settle_globals(state);
  finish(state);
}

}  // namespace

void verify_no_error_types(const Types& types) {
  for (size_t index = Types::error.index + 1; index < types.size(); ++index) {
    if (types.is_error(TypeId(index))) bug("the checker gave up on a type without reporting why");
  }
}

void Checker::check_new_modules() {
  const auto new_modules = environment_.project.modules.ids_from(program.modules.size());
  program.modules.resize(new_modules.count);
  environment_.namespaces.resize(new_modules.count);
  for (const ModuleId module : new_modules) check_module(environment_, module);
}

void Checker::begin_trial() {
  modules_before_trial_ = program.modules.size();
  misfits_before_trial_ = program.misfits.size();
  types_before_trial_ = program.types.extent();
  program.types.begin_trial();
}

void Checker::end_trial(bool keep_modules) {
  program.types.end_trial(keep_modules);
  if (keep_modules) return;
  environment_.forget_modules_from(ModuleId(modules_before_trial_));
  program.misfits.resize(misfits_before_trial_);
  program.types.shrink_to(types_before_trial_);
}

void Checker::accept(ModuleId entry) {
  accept_entry(environment_, entry);
}

Program check(Context& context, const project::Project& project) {
  Checker checker(context, project);
  checker.check_new_modules();
  if (!context.diagnostics.has_errors()) verify_no_error_types(checker.program.types);
  return std::move(checker.program);
}

}  // namespace xo::check

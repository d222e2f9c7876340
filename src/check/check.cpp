// Checks each module after those that it imports: names first, then types a recursive group at a time, then warnings.
#include "base/bug.hpp"
#include "check/analyses.hpp"
#include "check/declarations.hpp"
#include "check/dependencies.hpp"
#include "check/imports.hpp"
#include "check/inference.hpp"
#include "check/misfits.hpp"
#include "check/polyfills.hpp"
#include "check/program.hpp"
#include "check/purity.hpp"
#include "check/warnings.hpp"

namespace xo::check {
namespace {

void infer_values(ModuleState& state, ValueEntities entities) {
  Inference inference(state, std::move(entities));
  const std::vector<Group> groups = inference_order(state);
  inference.infer_module(groups);
  infer_needs(state);
  check_early_calls(state);
  check_literal_ranges(state);
  report_private_type_leaks(state);
  find_pure_functions(state, groups);
}

void finish(ModuleState& state) {
  if (state.wants_warnings && !state.has_unchecked_code) {
    warn_of_suspect_code(state);
    warn_of_unused_variables(state);
    // A polyfill may use any of the module's names.
    if (state.module.polyfills.empty()) state.usage.report_unused(state);
  }
  state.flush();
}

void check_module(Environment& environment, ModuleId module) {
  ModuleState state(environment, module);
  // Polyfills are checked with their module.
  if (state.module.subject) return;
  declare_imports(state);
  std::deque<ModuleState> polyfills;
  for (const ModuleId id : state.module.polyfills) declare_imports(polyfills.emplace_front(environment, id));
  declare_types(state, polyfills);
  infer_values(state, declare_values(state));
  for (ModuleState& polyfill : polyfills) {
    ValueEntities entities = declare_values(polyfill);
    inherit_values(polyfill, state);
    infer_values(polyfill, std::move(entities));
    replace_functions(polyfill, state);
    finish(polyfill);
  }
  finish(state);
}

// The error type hides further errors, so it must never stand in for one that was not reported.
void verify_no_error_types(const Types& types) {
  for (size_t index = Types::error.index + 1; index < types.size(); ++index) {
    if (types.is_error(TypeId(index))) bug("the checker gave up on a type without reporting why");
  }
}

}  // namespace

Program check(Context& context, project::Project& project) {
  const Diagnostics before = context.diagnostics;
  for (;; context.diagnostics = before) {
    Program program;
    program.modules.resize(project.modules.size());
    Environment environment(context, project, program);
    for (const ModuleId module : project.modules.ids()) check_module(environment, module);
    if (remove_misfits(project, std::span(context.diagnostics.all()).subspan(before.all().size()))) continue;
    if (!context.diagnostics.has_errors()) verify_no_error_types(program.types);
    return program;
  }
}

}  // namespace xo::check

// Checks each module after those that it imports: names first, then types a recursive group at a time, then warnings.
#include "base/bug.hpp"
#include "check/analyses.hpp"
#include "check/checker.hpp"
#include "check/declarations.hpp"
#include "check/dependencies.hpp"
#include "check/entries.hpp"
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
    warn_of_unreachable_code(state);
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
  if (state.module.is_entry()) inherit_imports(state);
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
  if (state.module.is_entry()) settle_globals(state);
  finish(state);
  if (state.module.entry == project::Entry::Accepted) accept_entry(environment, module);
}

// The error type hides further errors, so it must never stand in for one that was not reported.
void verify_no_error_types(const Types& types) {
  for (size_t index = Types::error.index + 1; index < types.size(); ++index) {
    if (types.is_error(TypeId(index))) bug("the checker gave up on a type without reporting why");
  }
}

}  // namespace

Checker::Checker(Context& context, project::Project& project) : context_(context), project_(project) {
  start_again(0);
}

void Checker::check_until(size_t end) {
  const size_t first = program.modules.size();
  program.modules.resize(end);
  environment_->namespaces.resize(end);
  for (size_t index = first; index < end; ++index) check_module(*environment_, ModuleId(index));
}

// Checking is deterministic, so the modules that stay get the ids that they had.
void Checker::start_again(size_t module_count) {
  const Diagnostics before = context_.diagnostics;
  program = {};
  environment_.emplace(context_, project_, program);
  check_until(module_count);
  context_.diagnostics = before;
}

void Checker::check_new_modules() {
  const Diagnostics before = context_.diagnostics;
  const size_t known = program.modules.size();
  for (;; context_.diagnostics = before, start_again(known)) {
    check_until(project_.modules.size());
    if (!remove_misfits(project_, std::span(context_.diagnostics.all()).subspan(before.all().size()))) break;
  }
}

void Checker::accept(ModuleId entry) {
  project_.modules[entry].entry = project::Entry::Accepted;
  accept_entry(*environment_, entry);
}

Program check(Context& context, project::Project& project) {
  Checker checker(context, project);
  checker.check_new_modules();
  if (!context.diagnostics.has_errors()) verify_no_error_types(checker.program.types);
  return std::move(checker.program);
}

}  // namespace xo::check

// Checks each module after those that it imports: names first, then types a recursive group at a time, then warnings.
#include "base/bug.hpp"
#include "check/declarations.hpp"
#include "check/dependencies.hpp"
#include "check/effects.hpp"
#include "check/imports.hpp"
#include "check/inference.hpp"
#include "check/program.hpp"
#include "check/warnings.hpp"

namespace xo::check {
namespace {

void check_module(Environment& environment, ModuleId module) {
  ModuleState state(environment, module);
  declare_imports(state);
  declare_types(state);
  Inference inference(state, declare_values(state));
  const std::vector<Group> groups = inference_order(state);
  for (const Group& group : groups) inference.infer_group(group);
  report_private_type_leaks(state);
  find_pure_functions(state, groups);
  if (state.wants_warnings && !state.has_unchecked_code) {
    warn_of_suspect_code(state);
    warn_of_unused_variables(state);
    state.usage.report_unused(state);
  }
  state.flush();
}

// The error type hides further errors, so it must never stand in for one that was not reported.
void verify_no_error_types(const Types& types) {
  for (size_t index = Types::error.index + 1; index < types.size(); ++index) {
    if (types.is_error(TypeId(index))) bug("the checker gave up on a type without reporting why");
  }
}

}  // namespace

Program check(Context& context, const project::Project& project) {
  Program program;
  program.modules.resize(project.modules.size());
  Environment environment(context, project, program);
  for (const ModuleId module : project.modules.ids()) check_module(environment, module);
  if (!context.diagnostics.has_errors()) verify_no_error_types(program.types);
  return program;
}

}  // namespace xo::check

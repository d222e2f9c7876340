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
  if (state.wants_warnings && !state.syntax.has_syntax_errors) {
    warn_of_suspect_code(state);
    warn_of_unused_variables(state);
    state.usage.report_unused(state);
  }
  state.flush();
}

}  // namespace

Program check(Context& context, const project::Project& project) {
  Program program;
  program.modules.resize(project.modules.size());
  Environment environment(context, project, program);
  for (const ModuleId module : project.modules.ids()) check_module(environment, module);
  return program;
}

}  // namespace xo::check

// Lets a library's processes run between its host's calls, and has an export that may wait give a promise.
//
//   pub fn total(till) -> Int    =>    fn total(till, resolve, reject) { answer_later(fn() { total(till) }, ...) }
#include <algorithm>

#include "base/text.hpp"
#include "core/boundary/boundary.hpp"
#include "core/boundary/leading.hpp"

namespace xo::core {

void Boundary::offer_scheduler() {
  offer_support(run_export, [](Glue& glue) { return glue.call(Hook::RunForHost, {}); });
}

bool Boundary::can_await() {
  if (program_.is_library && program_.target.has_bindings()) return true;
  const FunctionId await = program_.runtime->function_of(Hook::AwaitPromise);
  Location place = program_.functions[await].info.location;
  for (const Function& function : program_.functions) {
    for (const Node& node : function.nodes) {
      if (function.is_user_code && names_function(node) && node.function() == await)
        place = {function.info.location.file, {node.offset, node.offset}};
    }
  }
  context_.diagnostics
      .report(Code::UnsupportedFeature, place, "only a library with JavaScript bindings can wait for a promise")
      .hint = "build it with `--lib --js`, and have the host call it";
  return false;
}

// Where nothing else can run, a call that waits just blocks.
void Boundary::study_waiting(std::span<const Export> offered) {
  if (!program_.target.has_bindings() || !program_.runtime->has_module_of(Hook::Wait)) return;
  const Table<FunctionId, bool> has_others = leading_to(program_, [](const Function& function) {
    return function.info.hook == Hook::Spawn || function.info.hook == Hook::AwaitPromise;
  });
  if (std::ranges::none_of(offered, [&](const Export& each) { return has_others[each.function]; })) return;
  may_wait_ = leading_to(program_, [](const Function& function) { return function.info.hook == Hook::Wait; });
}

FunctionId Boundary::answering_later(FunctionId waiting) {
  const Function& source = program_.functions[waiting];
  Glue glue = start(concat(source.info.name, "/later"), source.info.location);
  Node body{Op::Lambda, program_.types.function({}, source.result)};
  NodeList arguments;
  for (const VariableId parameter : source.parameters)
    arguments.push_back(glue.get(glue.parameter(source.variables[parameter].type, source.variables[parameter].name)));
  body.children.push_back(glue.handler(glue.label(), {}, glue.call(waiting, source.result, std::move(arguments))));
  for (const VariableId captured : glue.function.parameters) body.children.push_back(glue.get(captured));
  const VariableId resolve = glue.parameter(program_.types.function({source.result}, nil_type));
  const VariableId reject = glue.parameter(program_.types.function({string_type, string_type, u32_type}, nil_type));
  return program_.functions.add(
      glue.finish(glue.call(Hook::AnswerLater, {glue.add(body), glue.get(resolve), glue.get(reject)})));
}

}  // namespace xo::core

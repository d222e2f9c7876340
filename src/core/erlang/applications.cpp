// Starts the OTP applications of the packages that a program reaches, as `gleam run` does before `main`.
#include "project/applications.hpp"

#include <algorithm>
#include <ranges>

#include "core/erlang/linker.hpp"
#include "core/erlang/lowering.hpp"

namespace xo::core {

bool ErlangLinker::start_more(std::span<const FunctionId> reached) {
  std::set<FileId> files;
  for (const FunctionId id : reached) files.insert(whole.program.functions[id].info.location.file);
  const std::vector<project::Application>& all = loader_.erlang->applications();
  const size_t known = started_.size();
  for (const project::Application& application : all) {
    const auto is_its = [&](FileId file) { return file && application.has_file(whole.context.sources[file].path()); };
    if (std::ranges::any_of(files, is_its)) started_.insert(application.module);
  }
  if (started_.size() == known) return false;

  const FunctionId id = whole.function_of(Hook::StartApplications);
  Builder builder(whole.program, whole.context.symbols);
  builder.function = {.info = whole.program.functions[id].info, .result = nil_type};
  NodeList steps;
  for (const project::Application& application : all) {
    if (started_.contains(application.module))
      steps.push_back(builder.call(entry(application.module, {"start", 0}, {}), term_type(), {}));
  }
  builder.function.body = builder.sequence(std::move(steps), builder.nil());
  whole.program.functions[id] = std::move(builder.function);
  return true;
}

}  // namespace xo::core

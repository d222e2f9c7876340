#include "repl/growing_instances.hpp"

#include <utility>

namespace xo::repl {

using core::FunctionId;

GrowingInstances::GrowingInstances(Context& context, core::Program& program)
    : program_(program),
      missing_(context, program),
      monomorphiser_(context, program, instances_, {[this](core::Function function) {
                       return missing_.stand_in(std::move(function), monomorphiser_.chain());
                     }}) {
  // A later entry may need these of what is made now.
  instances_.hooks = {core::Hook::InstallHandler, core::Hook::ViewFailure, core::Hook::Spawn, core::Hook::FindAtom};
}

void GrowingInstances::extend(std::span<const FunctionId> roots, const std::function<bool(const Growth&)>& use) {
  Growth growth{.first = FunctionId(instances_.functions.size())};
  // This and the initial values of globals stay, whatever becomes of the roots.
  program_.hooks[core::Hook::Overflow] = monomorphiser_.request(program_.runtime->function_of(core::Hook::Overflow));
  monomorphiser_.work();
  first_of_roots_ = FunctionId(instances_.functions.size());
  for (const FunctionId root : roots) growth.roots.push_back(monomorphiser_.request(root));
  if (monomorphiser_.work()) missing_.report();
  growth.changed = std::exchange(instances_.remade, {});

  std::swap(program_.functions, instances_.functions);
  const bool is_kept = use(growth);
  std::swap(program_.functions, instances_.functions);
  instances_.sources.resize(instances_.functions.size());
  if (!is_kept) withdraw();
}

void GrowingInstances::withdraw() {
  std::erase_if(instances_.known, [&](const auto& entry) { return entry.second >= first_of_roots_; });
  for (const FunctionId id : instances_.sources.ids_from(first_of_roots_.index)) {
    if (instances_.sources[id].type) instances_.counts.erase(instances_.sources[id].origin());
    instances_.sources[id] = {};
  }
  instances_.pending.clear();
  instances_.deferred.clear();
}

}  // namespace xo::repl

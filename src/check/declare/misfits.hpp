// A bundled polyfill serves every version of its package. A part that does not check against the version at hand is a
// misfit: its error becomes a note in `Program::misfits`, and its name is withdrawn. Parts are checked after those that
// they mention, so whatever needs a misfit finds the package's own declaration of that name, or is a misfit in turn.
// What is left without an implementation is an error only if the program reaches it.
#pragma once

#include "check/infer/dependencies.hpp"
#include "check/module_state.hpp"

namespace xo::check {

// Watches the checking of one part of a module, from its construction on.
class Fit {
 public:
  explicit Fit(ModuleState& state)
      : state_(state), first_diagnostic_(state.diagnostics.size()), earlier_errors_(state.error_count) {}

  // Whether the part is a misfit, in which case its errors are taken back. Only a bundled polyfill has any.
  bool fails();

 private:
  ModuleState& state_;
  size_t first_diagnostic_;
  size_t earlier_errors_;
};

// Each withdraws the names of a misfit, and leaves no error type where a later stage looks.
void leave_out_constructors(ModuleState& polyfill, DefinitionId definition);
void leave_out_function(ModuleState& polyfill, uint32_t index);
void leave_out_group(ModuleState& polyfill, const Group& group);

}  // namespace xo::check

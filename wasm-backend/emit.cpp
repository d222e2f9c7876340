#include "wasm-backend/emit.hpp"

#include "wasm-backend/gc/gc_module.hpp"
#include "wasm-backend/linear/linear_module.hpp"

namespace xo::wasm {

std::vector<Emitted> emit(Context& context, mir::Program& program, const EmitOptions& options) {
  Module module =
      options.gc ? GcModule(context, program, options).write() : LinearModule(context, program, options).write();
  std::vector<Emitted> modules;
  for (const Part& part : options.split ? split(module, program.split_modules) : std::vector{whole(module)})
    modules.push_back(encode(module, part, options.names));
  return modules;
}

}  // namespace xo::wasm

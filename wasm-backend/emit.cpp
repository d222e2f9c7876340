#include "wasm-backend/emit.hpp"

#include "wasm-backend/engine_limits.hpp"
#include "wasm-backend/gc/gc_module.hpp"
#include "wasm-backend/linear_module.hpp"

namespace xo::wasm {
namespace {

bool has_many_paths(const mir::Constants& constants) {
  constexpr size_t most_paths = 1 << 20;
  std::vector<size_t> paths(constants.size(), 1);
  for (size_t index = 0; index < paths.size(); ++index) {
    for (const mir::Value field : constants[mir::ConstantId(index)].fields)
      paths[index] += paths[field.constant().index];
    if (paths[index] > most_paths) return true;
  }
  return false;
}

}  // namespace

std::vector<Emitted> emit(Context& context, mir::Program& program, const EmitOptions& options) {
  Module module =
      options.gc ? GcModule(context, program, options).write() : LinearModule(context, program, options).write();
  std::vector<Emitted> modules;
  for (const Part& part : options.split ? split(module, program.split_modules) : std::vector{whole(module)}) {
    if (!context.diagnostics.has_errors()) check_module_limits(context, module, part);
    modules.push_back(encode(module, part, options.names));
    modules.back().is_final = options.is_final;
  }
  if (options.gc) modules.back().has_many_paths = has_many_paths(program.constants);
  return modules;
}

}  // namespace xo::wasm

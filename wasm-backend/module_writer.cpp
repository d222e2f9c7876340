#include "wasm-backend/module_writer.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "core/component/plan.hpp"
#include "wasm-backend/engine_limits.hpp"

namespace xo::wasm {
namespace {

constexpr uint32_t wasm_page_size = 65536;

}  // namespace

ModuleWriter::ModuleWriter(Context& context, mir::Program& program, const EmitOptions& options)
    : program(program),
      options(options),
      context_(context),
      functions_(program.functions.size()),
      globals_(program.globals.size()) {}

Module ModuleWriter::write() && {
  FunctionRef start = program.start ? function(program.start) : FunctionRef();
  for (const mir::Export& exported : program.exports) {
    module_.exports.emplace_back(exported.name, exported.function ? Entity::of(function(exported.function))
                                                                  : Entity::of(global(exported.global)));
  }
  do {
    for (mir::FunctionId id : std::exchange(pending_functions_, {})) write_function(id);
  } while (write_pending() || !pending_functions_.empty());
  add_start(start);

  const uint32_t first_free = finish();
  if (heap_start_) module_.globals[heap_start_].initial.i32(first_free);
  module_.memory_size = (first_free / wasm_page_size) + 1;
  module_.exports.push_back({"memory", {Entity::Kind::Memory}});
  return std::move(module_);
}

// A WASI host must have the instance before any of its functions is called, so it starts such a library itself.
void ModuleWriter::add_start(FunctionRef start) {
  if (program.target.is_component()) return add_component_start(start);
  auto is_wasi = [](const Module::Function& function) {
    return function.import && function.import->module == "wasi_snapshot_preview1";
  };
  if (program.is_library && std::ranges::none_of(module_.functions, is_wasi)) {
    module_.start = start;
    return;
  }
  std::string name = program.is_library ? "_initialize" : "_start";
  if (std::ranges::contains(module_.exports, name, &Export::name)) return;
  module_.exports.emplace_back(name, Entity::of(start ? start : add_routine(name, {}, {}, {})));
}

// A component starts a library once it has linked the imports. A command's `run` gives the index of `ok`.
void ModuleWriter::add_component_start(FunctionRef start) {
  if (!program.is_library) {
    const FunctionRef run = add_routine("run", {.results = {ValueType::I32}}, {}, Code().call(start).i32(0));
    module_.exports.emplace_back(core::export_name(core::command_interface, "run"), Entity::of(run));
  } else if (start) {
    module_.exports.emplace_back("_initialize", Entity::of(start));
  }
}

std::string ModuleWriter::unique_name(const std::string& name) {
  if (!options.names && !options.split) return {};
  uint32_t count = ++name_counts_[name];
  return count == 1 ? name : concat(name, '#', count);
}

std::vector<ValueType> ModuleWriter::value_types(std::span<const mir::TypeId> slots) {
  std::vector<ValueType> types;
  for (mir::TypeId slot : slots) types.push_back(value_type(slot));
  return types;
}

FunctionRef ModuleWriter::function(mir::FunctionId id) {
  if (functions_[id]) return functions_[id];
  const mir::Function& source = program.functions[id];
  Signature signature{.results = value_types(source.results)};
  for (mir::Value parameter : source.parameters())
    signature.parameters.push_back(value_type(program.type_of(source, parameter)));
  Module::Function declared{
      .name = unique_name(source.info.name), .signature = module_.signature_index(signature), .home = source.info.home};
  if (source.info.import) {
    declared.import = {source.info.import->module, source.info.import->name};
  } else {
    pending_functions_.push_back(id);
  }
  return functions_[id] = module_.functions.add(std::move(declared));
}

FunctionRef ModuleWriter::add_routine(const std::string& name, const Signature& signature,
                                      std::vector<ValueType> locals, Code body) {
  return module_.functions.add({.name = unique_name(name),
                                .signature = module_.signature_index(signature),
                                .locals = std::move(locals),
                                .body = std::move(body),
                                .home = std::string(core::runtime_home)});
}

void ModuleWriter::write_function(mir::FunctionId id) {
  const mir::Function& source = program.functions[id];
  Module::Function written;
  write_body(source, written);
  check_function_limits(context_, source.info, source.parameters().size(), written);
  Module::Function& target = module_.functions[functions_[id]];
  target.locals = std::move(written.locals);
  target.body = std::move(written.body);
  target.is_huge = written.is_huge;
  target.closures = std::move(written.closures);
}

GlobalRef ModuleWriter::global(mir::GlobalId id) {
  if (globals_[id]) return globals_[id];
  const mir::Global& source = program.globals[id];
  Code initial;
  push_constant(initial, source.initial);
  return globals_[id] = module_.globals.add(
             {unique_name(source.name), value_type(source.type), source.is_mutable, std::move(initial), source.home});
}

GlobalRef ModuleWriter::heap_start() {
  if (heap_start_) return heap_start_;
  return heap_start_ = module_.globals.add(
             {.name = unique_name("heap_start"), .type = ValueType::I32, .home = std::string(core::runtime_home)});
}

}  // namespace xo::wasm

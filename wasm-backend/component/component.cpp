#include "wasm-backend/component/component.hpp"

#include <optional>
#include <utility>

#include "core/interface.hpp"
#include "wasm-backend/component/assemble.hpp"
#include "wasm-backend/engine_limits.hpp"
#include "wasm-backend/linear_module.hpp"
#include "wit/print.hpp"

namespace xo::wasm {
namespace {

struct LinkedModule {
  Module module;
  ComponentLinks links;
};

std::optional<LinkedModule> link_module(Context& context, const driver::Outcome& outcome, const EmitOptions& options) {
  if (context.diagnostics.has_errors()) return std::nullopt;
  Module module = LinearModule(context, *outcome.program, options).write();
  ComponentLinks links = link_component(context, module, *outcome.interface->component);
  if (context.diagnostics.has_errors()) return std::nullopt;
  return LinkedModule{std::move(module), std::move(links)};
}

}  // namespace

// The web build keeps these two apart.
[[gnu::noinline]] std::vector<OutputFile> build_component(const driver::Compilation& compilation,
                                                          const driver::Outcome& outcome, const BuildOptions& options,
                                                          const Finisher& finish) {
  const Diagnostics& diagnostics = compilation.context.diagnostics;
  std::optional<LinkedModule> linked = link_module(compilation.context, outcome, options.emit);
  if (!linked) return {};
  if (!options.stops_at_core) shorten_names(linked->module, linked->links);
  const Part part = whole(linked->module);
  check_module_limits(compilation.context, linked->module, part);
  Emitted core = encode(linked->module, part, options.emit.names);
  core.is_final = options.emit.is_final;
  // No host of components reads a source map.
  core.marks.clear();
  compilation.phase_ended("emit");
  if (!diagnostics.has_errors()) finish(core);
  if (diagnostics.has_errors()) return {};
  const std::vector<uint8_t> bytes = options.stops_at_core ? core.bytes : assemble_component(linked->links, core.bytes);
  compilation.phase_ended("component");
  return {{options.name + ".wasm", std::string(bytes.begin(), bytes.end())}};
}

[[gnu::noinline]] std::string print_world(const driver::Compilation& compilation) {
  driver::Options options = compilation.options;
  options.print_stage.reset();
  const driver::Outcome outcome =
      driver::compile({compilation.context, compilation.files, options, compilation.phase_ended});
  const auto linked = link_module(compilation.context, outcome, {});
  return linked ? wit::print(linked->links.world.model) : "";
}

}  // namespace xo::wasm

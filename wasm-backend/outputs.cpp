#include "wasm-backend/outputs.hpp"

#include <utility>

#include "base/text.hpp"
#include "mir/ir.hpp"
#include "wasm-backend/bindings/bindings.hpp"
#include "wasm-backend/bindings/javascript.hpp"
#include "wasm-backend/component/component.hpp"
#include "wasm-backend/source_map.hpp"

namespace xo::wasm {
namespace {

// On linear memory it leaves the speed as it is, and saves a tenth of a large module for several times the build's
// time.
bool is_worth_binaryen(const mir::Program& program, OptLevel level) {
  constexpr size_t most_instructions = 15'000;
  if (level == OptLevel::O0) return false;
  if (level == OptLevel::O3 || level == OptLevel::Oz || !program.target.counts_references()) return true;
  size_t instructions = 0;
  for (const mir::Function& function : program.functions) {
    for (const mir::Block& block : function.blocks) instructions += block.instructions.size();
  }
  return instructions <= most_instructions;
}

}  // namespace

std::vector<OutputFile> build_outputs(const driver::Compilation& compilation, const BuildOptions& options,
                                      const Finisher& finish) {
  const Diagnostics& diagnostics = compilation.context.diagnostics;
  const driver::Outcome outcome = driver::compile(compilation);
  if (diagnostics.has_errors()) return {};

  BuildOptions settled = options;
  const OptLevel level = compilation.options.level;
  settled.emit.vectorises = outcome.program->target.allows_vectors(outcome.program->is_library) &&
                            (level == OptLevel::O2 || level == OptLevel::O3);
  settled.emit.is_final = !is_worth_binaryen(*outcome.program, level);
  if (compilation.options.target.is_component()) return build_component(compilation, outcome, settled, finish);
  std::vector<Emitted> modules = emit(compilation.context, *outcome.program, settled.emit);
  compilation.phase_ended("emit");
  std::vector<OutputFile> files;
  std::vector<OutputFile> maps;
  Linkage linkage = linkage_of(*outcome.program);
  linkage.needs_gc = options.emit.gc;
  linkage.has_frames = compilation.options.debug;
  for (Emitted& module : modules) {
    if (!diagnostics.has_errors()) finish(module);
    if (diagnostics.has_errors()) return {};
    const bool is_entry = &module == &modules.back();
    const std::string path = concat(is_entry ? options.name : module.name,
                                    !is_entry && module.name == options.name ? ".module.wasm" : ".wasm");
    if (compilation.options.debug) {
      const std::string url = url_of_file(path.substr(path.rfind('/') + 1)) + ".map";
      maps.emplace_back(path + ".map", add_source_map(compilation.context, outcome.program->debug, module, url));
    }
    if (options.emit.split) linkage.parts.emplace_back(module.name, path);
    files.emplace(is_entry ? files.begin() : files.end(), path, std::string(module.bytes.begin(), module.bytes.end()));
  }
  files.append_range(maps);

  if (compilation.options.target.has_bindings()) {
    const Bindings bindings{*outcome.interface, std::move(linkage), options.name, !options.page_title.empty(),
                            options.int_as_number};
    files.append_range(write_bindings(compilation, bindings));
    if (bindings.is_page) files.append_range(write_page(compilation, bindings, options.page_title));
    compilation.phase_ended("bindings");
  }
  return diagnostics.has_errors() ? std::vector<OutputFile>() : files;
}

}  // namespace xo::wasm

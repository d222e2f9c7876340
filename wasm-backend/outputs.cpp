#include "wasm-backend/outputs.hpp"

#include <utility>

#include "base/text.hpp"
#include "mir/ir.hpp"
#include "wasm-backend/bindings/bindings.hpp"
#include "wasm-backend/bindings/javascript.hpp"
#include "wasm-backend/component/component.hpp"
#include "wasm-backend/source_map.hpp"

namespace xo::wasm {

std::vector<OutputFile> build_outputs(const driver::Compilation& compilation, const BuildOptions& options,
                                      const Finisher& finish) {
  if (compilation.options.target.is_component()) return build_component(compilation, options, finish);
  const Diagnostics& diagnostics = compilation.context.diagnostics;
  const driver::Outcome outcome = driver::compile(compilation);
  if (diagnostics.has_errors()) return {};

  std::vector<Emitted> modules = emit(compilation.context, *outcome.program, options.emit);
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

#include "wasm-backend/outputs.hpp"

#include <utility>

#include "base/text.hpp"
#include "wasm-backend/bindings/bindings.hpp"

namespace xo::wasm {

std::vector<OutputFile> build_outputs(const driver::Compilation& compilation, const BuildOptions& options,
                                      const Finisher& finish) {
  const Diagnostics& diagnostics = compilation.context.diagnostics;
  const driver::Outcome outcome = driver::compile(compilation);
  if (diagnostics.has_errors()) return {};

  std::vector<OutputFile> files{{concat(options.name, ".wasm")}};
  if (compilation.options.javascript) {
    const Bindings bindings{*outcome.interface, linkage_of(*outcome.program), options.name};
    files.append_range(write_bindings(compilation, bindings, options.page_title.empty()));
    if (!options.page_title.empty()) files.append_range(write_page(compilation, bindings, options.page_title));
    compilation.phase_ended("bindings");
  }
  Emitted module = emit(compilation.context, *outcome.program, options.emit);
  compilation.phase_ended("emit");
  if (!diagnostics.has_errors()) finish(module);
  if (diagnostics.has_errors()) return {};
  files[0].bytes.assign(module.bytes.begin(), module.bytes.end());
  return files;
}

}  // namespace xo::wasm

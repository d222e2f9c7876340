// All that a build writes, as data.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/output_file.hpp"
#include "driver/pipeline.hpp"
#include "wasm-backend/emit.hpp"

namespace xo::wasm {

struct BuildOptions {
  EmitOptions emit;
  // Of the files, without an extension.
  std::string name;
  // If it is not empty, the files of a game's page are added.
  std::string page_title;
  // Whether the bindings refuse an Int that no `number` holds.
  bool int_as_number = false;
  // For a component: gives only the program's core module, with the names of its imports and exports.
  bool stops_at_core = false;
};

// Validates and optimises a module in place. It reports its own failures.
using Finisher = std::function<void(Emitted& module)>;

// The entry's module comes first. Any other modules, source maps and bindings follow. Empty after an error.
std::vector<OutputFile> build_outputs(const driver::Compilation& compilation, const BuildOptions& options,
                                      const Finisher& finish);

}  // namespace xo::wasm

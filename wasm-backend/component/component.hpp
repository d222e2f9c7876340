// Wraps a program's core module in a component.
#pragma once

#include <string>
#include <vector>

#include "wasm-backend/outputs.hpp"

namespace xo::wasm {

// The rest of `build_outputs`.
std::vector<OutputFile> build_component(const driver::Compilation& compilation, const driver::Outcome& outcome,
                                        const BuildOptions& options, const Finisher& finish);

// The component's world, with only the imports that it uses. It means nothing after an error.
std::string print_world(const driver::Compilation& compilation);

}  // namespace xo::wasm

// Refuses what an engine would. The limits are those that the JavaScript API of WebAssembly sets, and that other
// engines follow.
#pragma once

#include "core/ir.hpp"
#include "wasm-backend/module.hpp"

namespace xo::wasm {

// A function of the program, whose error has a place in the source.
void check_function_limits(Context& context, const core::FunctionInfo& source, size_t parameters,
                           const Module::Function& written);

void check_module_limits(Context& context, const Module& module, const Part& part);

}  // namespace xo::wasm

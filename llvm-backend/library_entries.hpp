#pragma once

#include "llvm-backend/module_writer.hpp"

namespace xo::native {

// Defines the C symbols of a library. `start` takes the heap's address, and runs before the first call.
void write_library_entries(ModuleWriter& writer, llvm::Function* start);

}  // namespace xo::native

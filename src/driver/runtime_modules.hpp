// The modules of the runtime that generated code calls. Each costs time to check, so it is loaded only if needed.
#pragma once

#include "core/passes.hpp"
#include "driver/options.hpp"
#include "project/project.hpp"

namespace xo::driver {

// The request for a program, with the modules of the runtime that it turns out to need.
project::LoadRequest load_request(const Symbols& symbols, const Options& options);

core::LowerOptions lower_options(const Options& options);

}  // namespace xo::driver

// What the options ask of each stage.
#pragma once

#include "check/checker.hpp"
#include "core/lower/program_lowering.hpp"
#include "driver/options.hpp"

namespace xo::driver {

project::LoadRequest load_request(const Options& options);

core::LowerOptions lower_options(const Options& options);

core::ModuleLoader module_loader(Context& context, const FileSystem& files, const Options& options,
                                 project::Project& project, check::Checker& checker);

}  // namespace xo::driver

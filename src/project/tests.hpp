// Which functions are tests.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "project/project.hpp"

namespace xo::project {

// `module.function`.
std::string name_of(const Symbols& symbols, const Project& project, Test test);

// Sets `project.tests` to those of the modules whose names contain the filter. A filter that leaves none is an error.
// `runner` is the module that `gleam test` would run, if it is among them.
void select_tests(Context& context, Project& project, std::span<const ModuleId> modules, ModuleId runner,
                  std::string_view filter);

}  // namespace xo::project

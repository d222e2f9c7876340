// Which functions are tests.
#pragma once

#include <span>
#include <string_view>

#include "project/project.hpp"
#include "project/workspace.hpp"

namespace xo::project {

struct TestSearch {
  // The modules to look in.
  std::span<const ModuleId> modules;
  // The module that `gleam test` would run, if there is one.
  ModuleId runner;
  // Null outside a project.
  const Workspace* workspace = nullptr;
  // Keeps only the tests whose `module.function` contains it.
  std::string_view filter;
};

// Sets `project.tests` and `project.test_main`. Finding no test is an error.
void select_tests(Context& context, const FileSystem& files, Project& project, const TestSearch& search);

}  // namespace xo::project

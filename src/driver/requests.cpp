#include "driver/requests.hpp"

#include "base/bug.hpp"
#include "base/text.hpp"

namespace xo::driver {

project::LoadRequest load_request(const Options& options) {
  return {.entry_path = options.entry_path,
          .search_path = options.search_path,
          .target = options.target.system,
          .javascript = options.target.has_bindings(),
          .library = options.library,
          .directory = options.project_directory,
          .goal = options.goal,
          .test_filter = options.test_filter,
          .has_fixed_ints = options.overflow != Overflow::Grow};
}

core::LowerOptions lower_options(const Options& options) {
  return {.overflow = options.overflow,
          .check_leaks = options.check_leaks && options.target.counts_references(),
          .debug = options.debug,
          .for_size = options.level == OptLevel::Oz,
          .target = options.target,
          .stands_alone = options.stands_alone,
          .recurses_on_heap = options.target.has_small_stack};
}

core::ModuleLoader module_loader(Context& context, const FileSystem& files, const Options& options,
                                 project::Project& project, check::Checker& checker) {
  return [&](std::string_view name) {
    const size_t earlier_errors = context.diagnostics.error_count();
    project::load_runtime_module(context, files, options.target.system, project, name);
    checker.check_new_modules();
    if (context.diagnostics.error_count() > earlier_errors)
      bug(concat("the runtime's module ", name, " has an error: ", context.diagnostics.all().back().message));
  };
}

}  // namespace xo::driver

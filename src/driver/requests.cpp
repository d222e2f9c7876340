#include "driver/requests.hpp"

#include "base/bug.hpp"
#include "base/text.hpp"

namespace xo::driver {

project::LoadRequest load_request(const Options& options) {
  return {.entry_path = options.entry_path,
          .further_entries = options.further_entries,
          .search_path = options.search_path,
          .target = options.target.system,
          .javascript = options.target.has_bindings(),
          .library = options.library,
          .directory = options.project_directory,
          .goal = options.goal,
          .test_filter = options.test_filter,
          .has_fixed_ints = options.overflow != Overflow::Grow,
          .is_component = options.target.is_component(),
          .is_script = options.target.is_script()};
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
  const auto erlang = std::make_shared<project::ErlangFiles>(context, files, load_request(options));
  const auto runtime = [&](std::string_view name) {
    const size_t earlier_errors = context.diagnostics.error_count();
    project::load_runtime_module(context, files, options.target.system, project, name);
    checker.check_new_modules();
    if (context.diagnostics.error_count() > earlier_errors)
      bug(concat("the runtime's module ", name, " has an error: ", context.diagnostics.all().back().message));
  };
  const auto late = [&, erlang](std::string_view name) {
    const size_t earlier_errors = context.diagnostics.error_count();
    const size_t known = project.modules.size();
    const project::ModuleId id =
        project::load_late_module(context, files, load_request(options), erlang->workspace(), project, name);
    checker.begin_trial();
    checker.check_new_modules();
    const bool is_sound = context.diagnostics.error_count() == earlier_errors;
    checker.end_trial(is_sound);
    if (!is_sound) project.modules.resize(known);
    return is_sound ? id : project::ModuleId();
  };
  return {runtime, late, erlang};
}

}  // namespace xo::driver

// What a back end needs to wrap a core module in a component.
//
// The module imports a function by the name of its interface and its own, and exports one as `INTERFACE#NAME`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "wit/abi.hpp"
#include "wit/selection.hpp"

namespace xo::core {

struct ComponentPlan {
  // All the exports, and each import that has glue. Optimisation may remove some of those.
  wit::Selection selection;
  // What the runtime's direct imports are among.
  wit::ChosenWorld wasi;
  // The imported resources that are dropped when Gleam lets go of them, by the numbers that `drop_import` is given.
  std::vector<wit::TypeId> dropped;
};

// Before the name of a resource, these name what the component model has built in.
inline constexpr std::string_view new_prefix = "[resource-new]", representation_prefix = "[resource-rep]",
                                  drop_prefix = "[resource-drop]";
// Before the name of an interface, for such functions of a resource that the component defines.
inline constexpr std::string_view exported_prefix = "[export]";
// From `support_module`.
inline constexpr std::string_view drop_import = "drop";

inline constexpr std::string_view allocator_export = "cabi_realloc", destructor_export = "cabi_destroy",
                                  post_return_export = "cabi_post_return";
inline constexpr std::string_view command_interface = "wasi:cli/run@0.2.0",
                                  server_interface = "wasi:http/incoming-handler@0.2.0";

inline std::string export_name(std::string_view interface, std::string_view function) {
  return concat(interface, '#', function);
}

// A result that is no larger is left in the runtime's `call_area`, where a store may reach three bytes further.
inline constexpr uint32_t call_area = 32, largest_result_in_place = 29;

// Whether an export's result lies in loans, which `post_return_export` ends.
inline bool lends_result(const wit::Passing& passing) {
  return passing.result.has_addresses || passing.result.size > largest_result_in_place;
}

}  // namespace xo::core

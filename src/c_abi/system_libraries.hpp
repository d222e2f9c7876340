// The libraries that the runtime's services need. Among a program's libraries, each goes by its service's symbol.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace xo::c_abi {

struct SystemLibrary {
  std::string_view service;
  std::string_view name;
  std::string_view package;
  std::string_view static_package;
  std::array<std::string_view, 2> files;
};

inline constexpr auto system_libraries = std::to_array<SystemLibrary>({
#define XO_LIBRARY(service, name, package, static_package, ...) \
  {"xo_" #service, name, package, static_package, {__VA_ARGS__}},
#include "runtime/native/services/libraries.def"
});

inline const SystemLibrary* library_of(std::string_view service) {
  const auto found = std::ranges::find(system_libraries, service, &SystemLibrary::service);
  return found == system_libraries.end() ? nullptr : &*found;
}

}  // namespace xo::c_abi

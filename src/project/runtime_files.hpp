// The runtime's source, embedded in the compiler by the build.
#pragma once

#include <span>
#include <string_view>

namespace xo::project {

struct RuntimeFile {
  // Such as `gleam/list.xo`.
  std::string_view path;
  std::string_view text;
};

std::span<const RuntimeFile> runtime_files();

}  // namespace xo::project

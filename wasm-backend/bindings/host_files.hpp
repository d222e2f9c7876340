// The files of runtime/host/, embedded in the compiler by the build.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "project/runtime_files.hpp"

namespace xo::wasm {

std::span<const project::RuntimeFile> host_files();

inline std::string host_file(std::string_view path) {
  auto found = std::ranges::find(host_files(), path, &project::RuntimeFile::path);
  if (found == host_files().end()) bug(concat("the compiler has no host file ", path));
  return project::text_of(*found, "host/");
}

}  // namespace xo::wasm

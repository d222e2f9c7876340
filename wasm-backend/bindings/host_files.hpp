// The files of runtime/host/, embedded in the compiler by the build.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "project/runtime_files.hpp"

#ifdef __EMSCRIPTEN__
namespace xo::project {
// This build embeds some files without their text, which web/ supplies.
std::string deferred_text(const std::string& path);
}  // namespace xo::project
#endif

namespace xo::wasm {

std::span<const project::RuntimeFile> host_files();

inline std::string host_file(std::string_view path) {
  auto found = std::ranges::find(host_files(), path, &project::RuntimeFile::path);
  if (found == host_files().end()) bug(concat("the compiler has no host file ", path));
#ifdef __EMSCRIPTEN__
  if (found->text.empty()) return project::deferred_text(concat("host/", path));
#endif
  return std::string(found->text);
}

}  // namespace xo::wasm

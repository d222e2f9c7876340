// The runtime's source, embedded in the compiler by the build.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace xo::project {

struct RuntimeFile {
  // Such as `gleam/list.xo`.
  std::string_view path;
  std::string_view text;
};

std::span<const RuntimeFile> runtime_files();

#ifdef __EMSCRIPTEN__
// This build embeds some files without their text, which web/ supplies.
std::string deferred_text(const std::string& path);
#endif

// `folder` is as cmake/embed.cmake was told.
inline std::string text_of(const RuntimeFile& file, [[maybe_unused]] std::string_view folder = "") {
#ifdef __EMSCRIPTEN__
  if (file.text.empty()) return deferred_text(std::string(folder).append(file.path));
#endif
  return std::string(file.text);
}

}  // namespace xo::project

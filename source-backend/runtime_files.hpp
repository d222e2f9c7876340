// The files of runtime/emit/ and runtime/native/, embedded by the build.
#pragma once

#include <algorithm>
#include <optional>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "project/runtime_files.hpp"

namespace xo::source {

std::span<const project::RuntimeFile> runtime_files();

inline std::optional<std::string> find_runtime_file(std::string_view path) {
  const auto found = std::ranges::find(runtime_files(), path, &project::RuntimeFile::path);
  return found == runtime_files().end() ? std::nullopt : std::optional(project::text_of(*found, "source/"));
}

inline std::string runtime_file(std::string_view path) {
  if (std::optional<std::string> text = find_runtime_file(path)) return *std::move(text);
  bug(concat("the runtime has no file ", path));
}

}  // namespace xo::source

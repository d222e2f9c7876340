// The files of templates/ and src/doc/site/, embedded in the compiler by the build.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "project/runtime_files.hpp"

namespace xo::cli {

std::span<const project::RuntimeFile> bundled_files();

// Each path below the prefix, without it, and its text.
inline std::vector<std::pair<std::string, std::string>> bundled_files_in(std::string_view prefix) {
  std::vector<std::pair<std::string, std::string>> found;
  for (const project::RuntimeFile& file : bundled_files()) {
    if (file.path.starts_with(prefix))
      found.emplace_back(file.path.substr(prefix.size()), project::text_of(file, "tools/"));
  }
  return found;
}

}  // namespace xo::cli

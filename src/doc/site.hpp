// Writes the documentation of some modules as a site that needs no server.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/environment.hpp"

namespace xo::doc {

// Every page has it, so that one can be told from a file of the user's.
inline constexpr std::string_view page_notice = R"(<meta name="generator" content="xo">)";

struct Package {
  std::string name;
  std::string version;
  // Markdown, for the first page.
  std::string introduction;
};

struct Page {
  std::string path;
  std::string bytes;
};

// The pages also need the files of src/doc/site/.
std::vector<Page> write_site(const check::Environment& environment, const Package& package,
                             std::span<const project::ModuleId> modules);

}  // namespace xo::doc

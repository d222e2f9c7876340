#pragma once

#include <string>

namespace xo {

struct OutputFile {
  // Relative to the output's directory, with `/` between its parts.
  std::string name;
  std::string bytes;
};

}  // namespace xo

#pragma once

#include <cstdint>
#include <string>

namespace xo::project {

// What to load, with all that it imports.
enum class Goal : uint8_t {
  Entry,
  // All of a project's own modules. There is no entry.
  Package,
  // The tests of the entry if there is one, and otherwise those of the project's modules in `test/`.
  Tests,
};

// A module whose exports a library has beside those of its entry, each as `NAME$export`.
struct FurtherEntry {
  std::string name;
  std::string path;
};

}  // namespace xo::project

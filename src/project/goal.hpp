#pragma once

#include <cstdint>

namespace xo::project {

// What to load, with all that it imports.
enum class Goal : uint8_t {
  Entry,
  // All of a project's own modules. There is no entry.
  Package,
  // The tests of the entry if there is one, and otherwise those of the project's modules in `test/`.
  Tests,
};

}  // namespace xo::project

#pragma once

#include <string>

#include "llvm-backend/target.hpp"

namespace xo::native {

// The options that only `xo` has.
struct Settings {
  std::string target{host_target};
  std::string sysroot;
  bool is_static = false;
  bool jit = false;
};

}  // namespace xo::native

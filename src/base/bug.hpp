#pragma once

#include <stdexcept>
#include <string>

namespace xo {

// A broken invariant inside xo, never a fault of the input. The command reports it and exits with status 70.
struct Bug : std::logic_error {
  using std::logic_error::logic_error;
};

[[noreturn]] inline void bug(const std::string& what) {
  throw Bug(what);
}

}  // namespace xo

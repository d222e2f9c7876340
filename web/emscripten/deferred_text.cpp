// Asks for the modules of the runtime that are not embedded.
#include <cstdlib>
#include <memory>
#include <string>

#include "host.hpp"

namespace xo::project {

std::string deferred_text(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> text(xo_host_runtime_text(path.c_str()), std::free);
  return text.get();
}

}  // namespace xo::project

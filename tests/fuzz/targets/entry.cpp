#include <cstddef>
#include <cstdint>

#include "target.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  xo::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}

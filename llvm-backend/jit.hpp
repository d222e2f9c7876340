#pragma once

#include <span>
#include <string>
#include <string_view>

#include "llvm-backend/native_module.hpp"

namespace xo::native {

using Main = int (*)(int count, char** arguments);

// Links a program's object into this process with ORC, for as long as the process lasts, and gives its `main`.
Result<Main> load_objects(std::span<const std::string> objects, std::span<const std::string> libraries);

}  // namespace xo::native

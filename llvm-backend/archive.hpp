#pragma once

#include <string>
#include <string_view>

#include "llvm-backend/native_module.hpp"

namespace xo::native {

// A static library that holds an object, and then the members of another archive.
Result<std::string> make_archive(std::string_view object, std::string_view runtime);

}  // namespace xo::native

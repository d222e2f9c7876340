#pragma once

#include <string>

namespace xo::unicode {

// The source of `xo/internal/term/normal_tables`.
std::string normal_tables();

}  // namespace xo::unicode

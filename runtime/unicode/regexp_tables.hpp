#pragma once

#include <string>

namespace xo::unicode {

// The source of `xo/internal/regexp/tables`.
std::string regexp_tables();

}  // namespace xo::unicode

#pragma once

#include <string_view>

namespace xo::fuzz {

// Each target defines this. A finding is an exception, or a sanitizer's report.
void try_input(std::string_view input);

}  // namespace xo::fuzz

#pragma once

#include <string>

#include "query/analysis.hpp"

namespace xo::query {

// All that checking or describing another module can depend on, of this one. Only equality means anything.
std::string fingerprint_of(const Analysis& analysis);

}  // namespace xo::query

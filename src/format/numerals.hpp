// The spelling of numbers.
#pragma once

#include <string>
#include <string_view>

namespace xo::format {

// A decimal of five digits or more has them in threes.
std::string tidy_int(std::string_view written);
// The same for its whole part. Its fraction has one digit at least, and no other zeros at its end.
std::string tidy_float(std::string_view written);

}  // namespace xo::format

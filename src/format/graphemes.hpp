#pragma once

#include <cstddef>
#include <string_view>

namespace xo::format {

// The text is valid UTF-8. web/ has the npm package's version.
size_t count_graphemes(std::string_view text);

}  // namespace xo::format

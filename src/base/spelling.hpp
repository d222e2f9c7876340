#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace xo {

// The candidate that `name` is most likely a misspelling of, for "did you mean". It is never `name` itself. Of equally
// near candidates the alphabetically first wins, so their order does not matter.
std::optional<std::string_view> closest(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace xo

// The machines that native programs can be built for.
#pragma once

#include <array>
#include <string_view>

namespace xo::native {

inline constexpr std::array<std::string_view, 2> targets{"x86_64-linux-gnu", "aarch64-linux-gnu"};

#ifdef __aarch64__
inline constexpr std::string_view host_target = targets[1];
#else
inline constexpr std::string_view host_target = targets[0];
#endif

}  // namespace xo::native

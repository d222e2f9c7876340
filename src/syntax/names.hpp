// Gleam's rules for the case of names.
#pragma once

#include <string>
#include <string_view>

namespace xo::syntax {

// `snake_case`, which may start with underscores.
bool is_snake_case(std::string_view name);
bool is_upper_camel_case(std::string_view name);

std::string to_snake_case(std::string_view name);
std::string to_upper_camel_case(std::string_view name);

}  // namespace xo::syntax

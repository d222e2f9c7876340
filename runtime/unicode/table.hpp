// A table is a list of numbers, in rows. It is written as a string literal, which is the cheapest constant to compile,
// and `xo/internal/text/table` reads it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace xo::unicode {

using Codepoint = int32_t;
using Table = std::vector<int32_t>;

constexpr Codepoint codepoint_limit = 0x110000;

// The first line of a module.
std::string heading(std::string_view version);

std::string text_constant(std::string_view name, std::string_view text);

// Each number is a fixed count of digits in base 64, least significant first, counted from '0'.
std::string constant(std::string_view name, const Table& table, int digits = 4);

}  // namespace xo::unicode

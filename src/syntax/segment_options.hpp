#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "syntax/ast.hpp"

namespace xo::syntax {

// In the order of ast::SegmentOptionKind.
inline constexpr auto segment_option_names = std::to_array<std::string_view>(
    {"int", "float", "bits", "bytes", "utf8", "utf16", "utf32", "utf8_codepoint", "utf16_codepoint", "utf32_codepoint",
     "signed", "unsigned", "big", "little", "native", "size", "unit"});

constexpr std::string_view spelling(ast::SegmentOptionKind kind) {
  return segment_option_names[std::to_underlying(kind)];
}
static_assert(spelling(ast::SegmentOptionKind::Unit) == "unit");

}  // namespace xo::syntax

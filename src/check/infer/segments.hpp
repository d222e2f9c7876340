// The rules for the options of a bit array's segments.
#pragma once

#include <optional>

#include "check/module_state.hpp"

namespace xo::check {

enum class SegmentPlace : uint8_t { Expression, Pattern, EndOfPattern };

// Gives nothing after reporting options that do not go together.
std::optional<SegmentLayout> read_segment_options(ModuleState& state, const ast::Segment& segment, SegmentPlace place);

// The number of bits in a segment of a number or of a bit array, if that is written as a literal or is the default.
std::optional<int64_t> constant_width(const ModuleState& state, const SegmentLayout& layout);
bool fits_in(int64_t value, int64_t width, bool is_signed);

// The type of a segment's value.
DefinitionId segment_type(SegmentKind kind);

}  // namespace xo::check

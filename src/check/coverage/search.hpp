// Finds the rows of patterns that no value reaches, and the values that no row matches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "check/coverage/shapes.hpp"

namespace xo::check {

struct PatternRow {
  std::vector<ShapeId> shapes;
  bool has_guard = false;
  bool is_reached = false;
};

// One pattern of a value that no row matches. The patterns of its parts follow it.
struct GapStep {
  // A pattern of the same type; none if the step matches anything.
  ShapeId like;
  // If there are any, the step is one of these variants with any fields, and no parts follow.
  std::vector<uint32_t> other_variants;
};
// Subjects and parts beyond the last step match anything.
using Gap = std::vector<GapStep>;

struct Coverage {
  // The search gave up, and says nothing.
  bool is_too_complex = false;
  std::vector<Gap> gaps;
};

// Sets `is_reached` in the rows.
Coverage search_coverage(const Program& program, const Shapes& shapes, std::span<PatternRow> rows);

}  // namespace xo::check

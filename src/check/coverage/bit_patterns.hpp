// Which bit-array patterns match all that another does, however their segments divide the bits.
//
//   <<"a", _:bits>>    covers    <<0x6162:16>>    and    <<6:4, 1:4, n, _:size(n)>>
//
// A pattern is reduced to a length and the bits that it demands. What cannot be reduced is compared as written, so a
// cover may be missed, but none is false.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/module_state.hpp"

namespace xo::check {

class BitPatterns {
 public:
  explicit BitPatterns(const ModuleState& state) : state_(state) {}

  struct Added {
    // Patterns that are reduced alike have one number. None if it matches every bit array.
    std::optional<uint32_t> number;
    // It has a number that does not fit in its segment.
    bool is_impossible = false;
  };
  Added add(const ast::BitArray& pattern);

  // For each number, the others that cover it.
  std::vector<std::vector<uint32_t>> find_covers() const;

 private:
  // Something that is not known while compiling, numbered by its description.
  using Unknown = uint32_t;
  // How many bits each unknown size adds for each of its units.
  using Terms = std::map<Unknown, int64_t>;

  // A place in a bit array: the Terms before it, and a constant.
  struct Offset {
    Unknown terms = 0;
    int64_t bits = 0;
    friend auto operator<=>(const Offset&, const Offset&) = default;
  };
  // Adjacent bits that must have certain values.
  struct Run {
    Offset start;
    size_t length = 0;
    friend auto operator<=>(const Run&, const Run&) = default;
  };
  enum class Tail : uint8_t { None, Bytes, Bits };
  // A pattern without the values of its runs.
  struct Frame {
    Terms terms;
    int64_t bits = 0;
    Tail tail = Tail::None;
    // These two are sorted. A condition is a test that is no Run, such as that a float is finite.
    std::vector<Run> runs;
    std::vector<Unknown> conditions;
    friend auto operator<=>(const Frame&, const Frame&) = default;
  };
  // A string of `0` and `1` for each run.
  using Values = std::vector<std::string>;
  using Numbers = std::map<Values, uint32_t>;

  class Reader;
  static bool has_length_of(const Frame& frame, const Frame& wider);
  static std::optional<Values> values_in(const Frame& frame, const Values& values, const Frame& wider);

  const ModuleState& state_;
  std::map<std::string, Unknown> unknowns_;
  std::map<Frame, Numbers> frames_;
  // In the order in which they came.
  std::vector<std::map<Frame, Numbers>::const_iterator> first_frames_;
  uint32_t count_ = 0;
};

}  // namespace xo::check

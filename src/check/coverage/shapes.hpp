// Patterns reduced to what decides which values they match.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "check/coverage/bit_patterns.hpp"
#include "check/module_state.hpp"

namespace xo::check {

// None stands for a pattern that matches anything.
using ShapeId = Id<struct ShapeTag>;

// The test that a pattern makes first. Those of one type are ordered so that a prefix is just before what it covers.
struct Test {
  // A variant, the bits of a number, or the number of a bit array's pattern.
  uint64_t number = 0;
  // A string, or its prefix.
  std::string text;
  bool is_whole = true;

  friend auto operator<=>(const Test&, const Test&) = default;
  bool covers(const Test& other) const { return !is_whole && other.text.starts_with(text); }
};

struct Shape {
  Test test;
  // Set for a variant, which a list is too.
  DefinitionId definition;
  bool is_tuple = false;
  bool is_bit_array = false;
  // Set if variant inference has ruled out the type's other variants.
  bool is_only_variant = false;
  std::vector<ShapeId> parts;
  // Set if it or a part tests a type of countless values.
  bool has_literal = false;
};

class Shapes {
 public:
  explicit Shapes(const ModuleState& state) : state_(state), bit_patterns_(state) {}

  const Shape& operator[](ShapeId shape) const { return shapes_[shape]; }
  ShapeId of(ast::PatternId pattern);
  // For when all the patterns have been added.
  void find_bit_covers() { bit_covers_ = bit_patterns_.find_covers(); }
  // The numbers of the other tests that pass every bit array that the shape's does.
  std::span<const uint32_t> bit_covers(const Shape& shape) const {
    return shape.is_bit_array && !bit_covers_.empty() ? bit_covers_[shape.test.number] : std::span<const uint32_t>();
  }

  // These tell of the patterns since the flag was last cleared.
  // One has an error that was reported elsewhere.
  bool has_error = false;
  // One is for a variant that inference has ruled out.
  bool has_impossible_variant = false;
  // One is a number that does not fit in its segment.
  bool has_impossible_segment = false;

 private:
  ShapeId add(Shape shape);
  ShapeId of_list(const ast::ListPattern& list);
  ShapeId of_tuple(const ast::TuplePattern& tuple);
  ShapeId of_constructor(ast::PatternId id, const ast::ConstructorPattern& pattern);
  ShapeId of_bit_array(const ast::BitArray& bits);

  const ModuleState& state_;
  Table<ShapeId, Shape> shapes_;
  BitPatterns bit_patterns_;
  std::vector<std::vector<uint32_t>> bit_covers_;
};

}  // namespace xo::check

// Patterns reduced to what decides which values they match.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "check/module_state.hpp"

namespace xo::check {

// None stands for a pattern that matches anything.
using ShapeId = Id<struct ShapeTag>;

// The test that a pattern makes first. Those of one type are ordered so that a prefix is just before what it covers.
struct Test {
  // A variant, or the bits of a number.
  uint64_t number = 0;
  // A string, or a description of a bit array's segments.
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
  // Set if variant inference has ruled out the type's other variants.
  bool is_only_variant = false;
  std::vector<ShapeId> parts;
  // Set if it or a part tests a type of countless values.
  bool has_literal = false;
};

class Shapes {
 public:
  explicit Shapes(const ModuleState& state) : state_(state) {}

  const Shape& operator[](ShapeId shape) const { return shapes_[shape]; }
  ShapeId of(ast::PatternId pattern);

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
  void describe_segment(ast::SegmentId id, std::string& out);

  const ModuleState& state_;
  Table<ShapeId, Shape> shapes_;
};

}  // namespace xo::check

#include "check/coverage/shapes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/overloaded.hpp"
#include "base/text.hpp"

namespace xo::check {

ShapeId Shapes::add(Shape shape) {
  shape.has_literal = (!shape.definition && !shape.is_tuple) ||
                      std::ranges::any_of(shape.parts, [&](ShapeId part) { return part && shapes_[part].has_literal; });
  return shapes_.add(std::move(shape));
}

ShapeId Shapes::of(ast::PatternId pattern) {
  const auto literal = [&](Test test) { return add({.test = std::move(test)}); };
  if (state_.types.is_error(state_.typed.pattern_types[pattern]) || state_.as<ast::Invalid>(pattern) != nullptr) {
    has_error = true;
    return {};
  }
  return std::visit(
      Overloaded{
          [&](const ast::IntLiteral& number) {
            const bool fits =
                !number.too_large || state_.types.is(state_.typed.pattern_types[pattern], prelude::u64_type);
            return literal({static_cast<uint64_t>(number.value), fits ? "" : concat(pattern.index)});
          },
          [&](const ast::FloatLiteral& number) { return literal({std::bit_cast<uint64_t>(number.value)}); },
          [&](const ast::StringLiteral& string) { return literal({.text = string.value}); },
          [&](const ast::StringPrefixPattern& prefix) { return literal({.text = prefix.prefix, .is_whole = false}); },
          [&](const ast::AliasPattern& alias) { return of(alias.pattern); },
          [&](const ast::ListPattern& list) { return of_list(list); },
          [&](const ast::TuplePattern& tuple) { return of_tuple(tuple); },
          [&](const ast::ConstructorPattern& constructor) { return of_constructor(pattern, constructor); },
          [&](const ast::BitArray& bits) { return of_bit_array(bits); },
          [](const auto&) { return ShapeId(); },
      },
      state_.syntax.patterns[pattern].node);
}

ShapeId Shapes::of_list(const ast::ListPattern& list) {
  ShapeId rest = list.tail ? of(list.tail) : add({.definition = prelude::list_type});
  for (size_t index = list.elements.size(); index-- > 0;) {
    const ShapeId first = of(list.elements[index]);
    rest = add({.test = {1}, .definition = prelude::list_type, .parts = {first, rest}});
  }
  return rest;
}

ShapeId Shapes::of_tuple(const ast::TuplePattern& tuple) {
  Shape shape{.is_tuple = true};
  for (const ast::PatternId element : tuple.elements) shape.parts.push_back(of(element));
  return add(std::move(shape));
}

ShapeId Shapes::of_constructor(ast::PatternId id, const ast::ConstructorPattern& pattern) {
  const auto* constructor = std::get_if<Constructor>(&state_.typed.pattern_references[id]);
  if (constructor == nullptr) {
    has_error = true;
    return {};
  }
  const std::optional<uint32_t> known = state_.types.variant(state_.typed.pattern_types[id]);
  if (known && known != constructor->variant) has_impossible_variant = true;
  Shape shape{
      .test = {constructor->variant}, .definition = constructor->definition, .is_only_variant = known.has_value()};
  for (const uint32_t argument : state_.typed.pattern_orders[id]) {
    shape.parts.push_back(argument == omitted_argument ? ShapeId() : of(pattern.arguments[argument].pattern));
  }
  return add(std::move(shape));
}

ShapeId Shapes::of_bit_array(const ast::BitArray& bits) {
  const auto [number, is_impossible] = bit_patterns_.add(bits);
  has_impossible_segment |= is_impossible;
  return number ? add({.test = {*number}, .is_bit_array = true}) : ShapeId();
}

}  // namespace xo::check

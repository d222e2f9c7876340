#include "check/infer/collections.hpp"

#include <array>
#include <vector>

#include "base/text.hpp"
#include "check/infer/expressions.hpp"
#include "check/infer/sequences.hpp"

namespace xo::check {

TypeId Collections::infer(const ast::Tuple& tuple) {
  std::vector<TypeId> elements;
  elements.reserve(tuple.elements.size());
  for (const ast::ExprId element : tuple.elements) elements.push_back(expressions_.infer(element));
  return state_.types.tuple(elements);
}

TypeId Collections::infer(ast::ExprId id, const ast::TupleIndex& index) {
  const TypeId tuple = state_.types.resolve(expressions_.infer(index.tuple));
  const Span span = state_.span(index.tuple);
  const std::span<const TypeId> elements = state_.types.arguments(tuple);
  if (state_.types.kind(tuple) == TypeKind::Tuple) {
    if (index.index < elements.size()) return elements[index.index];
    Diagnostic& error = state_.report(Code::TupleIndexOutOfRange, {span.end, state_.span(id).end},
                                      concat("this tuple has only ", count_of(elements.size(), "element")));
    if (!elements.empty()) error.hint = concat("indices count from 0, so the last is ", elements.size() - 1);
  } else if (state_.types.is_unknown(tuple)) {
    state_.report_unknown_subject(span, "index");
  } else if (tuple != Types::error) {
    state_.report(Code::NotATuple, span,
                  concat("only a tuple has numbered elements, and this is ", state_.quote(tuple)));
  }
  return Types::error;
}

TypeId Collections::infer(const ast::List& list) {
  const TypeId element = list.elements.empty() ? state_.types.variable() : expressions_.infer(list.elements.front());
  for (size_t index = 1; index < list.elements.size(); ++index) {
    const ast::ExprId next = list.elements[index];
    if (Diagnostic* error = state_.require(element, expressions_.infer(next), state_.span(next))) {
      state_.relate(*error, state_.span(list.elements.front()), "every element has the type of the first");
    }
  }
  const TypeId type = state_.types.named(prelude::list_type, std::array{element});
  if (!list.tail) return type;
  if (Diagnostic* error = state_.require(type, expressions_.infer(list.tail), state_.span(list.tail))) {
    error->notes.emplace_back("What follows `..` is a list of the same type as the elements before it.");
  }
  return type;
}

TypeId Collections::infer(const ast::BitArray& bits) {
  for (const ast::SegmentId segment : bits.segments) {
    const ast::ExprId value = state_.syntax.segments[segment].value;
    const TypeId found = expressions_.infer(value);
    Diagnostic* error = state_.require(expressions_.infer_segment_options(segment, SegmentPlace::Expression), found,
                                       state_.span(value));
    if (error == nullptr) continue;
    if (state_.types.is(found, prelude::string_type))
      error->hint = "a string needs the option `utf8`, `utf16` or `utf32`";
    if (state_.types.is(found, prelude::bit_array_type)) error->hint = "a bit array needs the option `bits`";
    if (state_.types.is(found, prelude::float_type)) error->hint = "a float needs the option `float`";
  }
  return state_.simple(prelude::bit_array_type);
}

TypeId Collections::infer(const ast::Index& index) {
  const TypeId element = element_type(state_, index.subject, expressions_.infer(index.subject), Access::Index);
  expressions_.expect(index.index, prelude::int_type);
  return element;
}

}  // namespace xo::check

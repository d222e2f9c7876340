// Builds a bit array: evaluates every segment, allocates once, then writes the segments in order.
//
//   <<head:bits, n:16>>   =>   target = extend(head, 16); put_int(target, size(head), n, 16); target
#include "core/lower/bit_arrays.hpp"

#include <utility>

namespace xo::core {
namespace {

using check::SegmentKind;

// An evaluated segment. One that is neither an Int nor a Float has been made into a bit array.
struct Piece {
  ast::SegmentId segment;
  VariableId value;
  BitCount size;
};

NodeId as_bits(FunctionLowering& lowering, NodeId value, const check::SegmentLayout& layout) {
  TypeId type = lowering.type_of(value);
  if (type == bit_array_type) return value;
  if (layout.kind == SegmentKind::Utf8) return lowering.call(Hook::BitsFromString, {value});
  return lowering.call(type == string_type ? Hook::EncodeText : Hook::EncodeCodepoint,
                       {value, lowering.word(code_unit_of(layout.kind)), lowering.boolean(layout.little_endian)});
}

Piece evaluate(FunctionLowering& lowering, NodeList& steps, ast::SegmentId id) {
  const ast::Segment& segment = lowering.syntax.segments[id];
  const check::SegmentLayout& layout = lowering.typed.segments[id];
  std::optional<int64_t> fixed_size = lowering.whole.literals.segment_size(lowering.module, layout);
  // A literal beyond 64 bits still has the right low bits.
  const auto* literal = std::get_if<ast::IntLiteral>(&lowering.syntax.exprs[segment.value].node);
  NodeId value =
      literal && fixed_size && *fixed_size <= 64 ? lowering.integer(literal->value) : lowering.lower(segment.value);
  Piece piece{id, lowering.bind(steps, value), {fixed_size.value_or(0)}};
  if (layout.size && !fixed_size) {
    NodeList operands{lowering.lower(layout.size), lowering.word(layout.unit)};
    piece.size.varying = lowering.bind(steps, lowering.call_at(segment.span, Hook::SegmentSize, operands));
  }
  if (layout.kind == SegmentKind::Int || layout.kind == SegmentKind::Float) return piece;

  NodeId bits = as_bits(lowering, lowering.get(piece.value), layout);
  if (layout.size) bits = lowering.call_at(segment.span, Hook::TakeBits, {bits, piece.size.node(lowering)});
  piece.value = lowering.bind(steps, bits);
  if (!layout.size)
    piece.size.varying = lowering.bind(steps, lowering.call(Hook::BitSize, {lowering.get(piece.value)}));
  return piece;
}

NodeId write(FunctionLowering& lowering, VariableId target, BitCount offset, const Piece& piece) {
  const check::SegmentLayout& layout = lowering.typed.segments[piece.segment];
  NodeList arguments{lowering.get(target), offset.node(lowering), lowering.get(piece.value)};
  if (lowering.type_of(piece.value) == bit_array_type) return lowering.call(Hook::PutBits, std::move(arguments));
  arguments.append(NodeList{piece.size.node(lowering), lowering.boolean(layout.little_endian)});
  Hook hook = layout.kind == SegmentKind::Int ? Hook::PutInt : Hook::PutFloat;
  return lowering.call_at(lowering.syntax.segments[piece.segment].span, hook, std::move(arguments));
}

}  // namespace

NodeId BitCount::node(Builder& builder) const {
  if (!varying) return builder.word(fixed);
  if (fixed == 0) return builder.get(varying);
  return builder.primitive(Primitive::Add, word_type, {builder.get(varying), builder.word(fixed)});
}

void BitCount::add(Builder& builder, NodeList& steps, BitCount other) {
  fixed += other.fixed;
  if (varying && other.varying) {
    varying = builder.bind(
        steps, builder.primitive(Primitive::Add, word_type, {builder.get(varying), builder.get(other.varying)}));
  } else if (other.varying) {
    varying = other.varying;
  }
}

NodeId build_bit_array(FunctionLowering& lowering, const ast::BitArray& array) {
  NodeList steps;
  std::vector<Piece> pieces;
  pieces.reserve(array.segments.size());
  for (ast::SegmentId segment : array.segments) pieces.push_back(evaluate(lowering, steps, segment));

  // Growing the first segment in place makes repeated appending linear.
  bool extends = lowering.type_of(pieces[0].value) == bit_array_type;
  if (extends && pieces.size() == 1) return lowering.sequence(std::move(steps), lowering.get(pieces[0].value));
  std::span<const Piece> written = std::span(pieces).subspan(extends ? 1 : 0);
  BitCount size;
  for (const Piece& piece : written) size.add(lowering, steps, piece.size);
  NodeId storage = extends ? lowering.call(Hook::ExtendBits, {lowering.get(pieces[0].value), size.node(lowering)})
                           : lowering.call(Hook::AllocateBits, {size.node(lowering)});
  VariableId target = lowering.bind(steps, storage);

  BitCount offset = extends ? pieces[0].size : BitCount();
  for (const Piece& piece : written) {
    steps.push_back(write(lowering, target, offset, piece));
    offset.add(lowering, steps, piece.size);
  }
  return lowering.sequence(std::move(steps), lowering.get(target));
}

}  // namespace xo::core

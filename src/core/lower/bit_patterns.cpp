// Matches a bit array from left to right. One check of the length covers each run of segments of known size.
//
//   <<1, n:16, rest:bits>>   =>   require size >= 24; require is_int(0, 8, 1); n = get_int(8, 16); rest = slice(24)
#include <utility>

#include "core/lower/bit_arrays.hpp"

namespace xo::core {
namespace {

using check::SegmentKind;

class BitMatcher {
 public:
  BitMatcher(PatternSteps& steps, VariableId subject)
      : steps_(steps),
        lowering_(steps.lowering),
        subject_(subject),
        size_(bind(lowering_.call(Hook::BitSize, {lowering_.get(subject)}))) {}

  void match(std::span<const ast::SegmentId> segments) {
    bool ends_exactly = false;
    while (!segments.empty()) {
      size_t count = 0;
      int64_t bits = 0;
      while (std::optional<int64_t> size = count < segments.size() ? fixed_size(segments[count]) : std::nullopt) {
        bits += *size;
        ++count;
      }
      if (count == 0) {
        ends_exactly = match_varying(segments[count++]);
      } else {
        ends_exactly = count == segments.size();
        require_bits(bits, ends_exactly);
        for (ast::SegmentId segment : segments.first(count)) match_value(segment, {fixed_size(segment).value_or(0)});
      }
      segments = segments.subspan(count);
    }
    if (!ends_exactly) require_bits(0, true);
  }

 private:
  VariableId bind(NodeId value) { return lowering_.bind(steps_.nodes, value); }
  NodeId compute(Primitive operation, NodeId left, NodeId right) {
    return lowering_.primitive(operation, word_type, {left, right});
  }
  void require(Primitive test, NodeId left, NodeId right) {
    steps_.require(lowering_.primitive(test, bool_type, {left, right}));
  }
  NodeId remaining() { return compute(Primitive::Subtract, lowering_.get(size_), offset_.node(lowering_)); }

  void require_bits(int64_t count, bool exactly) {
    require(exactly ? Primitive::Identical : Primitive::GreaterEqual, remaining(), lowering_.word(count));
  }

  // A segment's pattern, without its `as` names, which go into `names`.
  ast::PatternId peel(ast::SegmentId segment, std::vector<ast::PatternId>& names) const {
    ast::PatternId pattern = lowering_.syntax.segments[segment].pattern;
    while (const auto* alias = std::get_if<ast::AliasPattern>(&lowering_.syntax.patterns[pattern].node)) {
      names.push_back(alias->name);
      pattern = alias->pattern;
    }
    if (steps_.is_name(pattern)) names.push_back(pattern);
    return pattern;
  }

  Bits encode(ast::SegmentId segment, const ast::StringLiteral& text) const {
    const check::SegmentLayout& layout = lowering_.typed.segments[segment];
    Bits bits;
    bits.push_text(text.value, code_unit_of(layout.kind), layout.little_endian);
    return bits;
  }

  std::optional<int64_t> fixed_size(ast::SegmentId segment) const {
    std::vector<ast::PatternId> names;
    const auto* text = std::get_if<ast::StringLiteral>(&lowering_.syntax.patterns[peel(segment, names)].node);
    if (text) return encode(segment, *text).size;
    return lowering_.whole.literals.segment_size(lowering_.module, lowering_.typed.segments[segment]);
  }

  // Gives whether the segment takes all that is left.
  bool match_varying(ast::SegmentId segment) {
    const check::SegmentLayout& layout = lowering_.typed.segments[segment];
    if (layout.size) {
      // Compared in units and without a sign, so that no size can overflow or be negative.
      VariableId units = bind(lowering_.lower_pattern_size(layout.size));
      NodeId available = compute(Primitive::UnsignedQuotient, remaining(), lowering_.word(layout.unit));
      require(Primitive::UnsignedLess, lowering_.get(units), compute(Primitive::Add, available, lowering_.word(1)));
      match_value(segment, {0, bind(compute(Primitive::Multiply, lowering_.get(units), lowering_.word(layout.unit)))});
      return false;
    }
    if (layout.kind != SegmentKind::Bits && layout.kind != SegmentKind::Bytes) {
      match_codepoint(segment, layout);
      return false;
    }
    VariableId rest = bind(remaining());
    if (layout.kind == SegmentKind::Bytes) {
      require(Primitive::Identical, compute(Primitive::And, lowering_.get(rest), lowering_.word(7)), lowering_.word(0));
    }
    match_value(segment, {0, rest});
    return true;
  }

  void match_codepoint(ast::SegmentId segment, const check::SegmentLayout& layout) {
    int64_t unit = code_unit_of(layout.kind);
    VariableId code =
        bind(read(Hook::GetCodepoint, segment, {lowering_.word(unit), lowering_.boolean(layout.little_endian)}));
    require(Primitive::GreaterEqual, lowering_.get(code), lowering_.word(0));
    std::vector<ast::PatternId> names;
    peel(segment, names);
    for (ast::PatternId name : names) steps_.bind(name, lowering_.construct(codepoint_type, 0, {lowering_.get(code)}));
    VariableId size = bind(lowering_.call(Hook::CodepointSize, {lowering_.get(code), lowering_.word(unit)}));
    offset_.add(lowering_, steps_.nodes, {0, size});
  }

  // Calls a function of the runtime on the bits at the current offset.
  NodeId read(Hook hook, ast::SegmentId segment, const NodeList& details) {
    NodeList arguments{lowering_.get(subject_), offset_.node(lowering_)};
    arguments.append(details);
    return lowering_.call_at(lowering_.syntax.segments[segment].span, hook, std::move(arguments));
  }

  // The segment's bits are known to be there.
  void match_value(ast::SegmentId segment, BitCount size) {
    std::vector<ast::PatternId> names;
    const ast::Pattern& pattern = lowering_.syntax.patterns[peel(segment, names)];
    check_value(segment, pattern, size);
    for (ast::PatternId name : names) {
      if (!put_off(segment, name, size)) steps_.bind(name, value_of(segment, pattern, size));
    }
    offset_.add(lowering_, steps_.nodes, size);
  }

  // Says whether the segment is an integer that could fail to be read, and so has been left for later.
  bool put_off(ast::SegmentId segment, ast::PatternId name, BitCount size) {
    const check::SegmentLayout& layout = lowering_.typed.segments[segment];
    if (lowering_.grows(int_type)) return false;
    if (layout.kind != SegmentKind::Int || (!size.varying && size.fixed < (layout.is_signed ? 65 : 64))) return false;
    const WideInt wide{lowering_.syntax.segments[segment].span,
                       subject_,
                       bind(offset_.node(lowering_)),
                       bind(size.node(lowering_)),
                       layout.is_signed,
                       layout.little_endian};
    if (!lowering_.put_off_reading(name, wide)) return false;
    steps_.unread.push_back(name);
    return true;
  }

  void check_value(ast::SegmentId segment, const ast::Pattern& pattern, BitCount size) {
    const check::SegmentLayout& layout = lowering_.typed.segments[segment];
    if (const auto* text = std::get_if<ast::StringLiteral>(&pattern.node))
      return check_text(segment, encode(segment, *text));
    if (const auto* number = std::get_if<ast::IntLiteral>(&pattern.node)) {
      if (number->too_large && lowering_.grows(int_type))
        return require(Primitive::Equal, value_of(segment, pattern, size), lowering_.number(*number, int_type));
      // An unsigned 64-bit literal beyond the largest Int has the bits of a negative one.
      bool is_signed = layout.is_signed || number->too_large;
      if (number->too_large && (layout.is_signed || size.varying || size.fixed != 64))
        steps_.require(lowering_.boolean(false));
      return steps_.require(read(Hook::IsInt, segment,
                                 {size.node(lowering_), lowering_.boolean(is_signed),
                                  lowering_.boolean(layout.little_endian), lowering_.word(number->value)}));
    }
    if (layout.kind != SegmentKind::Float) return;
    steps_.require(read(Hook::IsFiniteFloat, segment, {size.node(lowering_), lowering_.boolean(layout.little_endian)}));
    if (const auto* number = std::get_if<ast::FloatLiteral>(&pattern.node)) {
      require(Primitive::Equal, value_of(segment, pattern, size), lowering_.real(number->value));
    }
  }

  void check_text(ast::SegmentId segment, const Bits& expected) {
    if (expected.size >= 64)
      return steps_.require(read(Hook::HasBitsAt, segment, {lowering_.bit_array(expected.bytes, expected.size)}));
    int64_t number = 0;
    for (char byte : expected.bytes) number = (number << 8) | static_cast<uint8_t>(byte);
    steps_.require(read(
        Hook::IsInt, segment,
        {lowering_.word(expected.size), lowering_.boolean(false), lowering_.boolean(false), lowering_.word(number)}));
  }

  NodeId value_of(ast::SegmentId segment, const ast::Pattern& pattern, BitCount size) {
    const check::SegmentLayout& layout = lowering_.typed.segments[segment];
    if (const auto* text = std::get_if<ast::StringLiteral>(&pattern.node)) return lowering_.string(text->value);
    NodeList details{size.node(lowering_)};
    if (layout.kind != SegmentKind::Int && layout.kind != SegmentKind::Float)
      return read(Hook::SliceBits, segment, details);
    if (layout.kind == SegmentKind::Int) details.push_back(lowering_.boolean(layout.is_signed));
    details.push_back(lowering_.boolean(layout.little_endian));
    return read(layout.kind == SegmentKind::Int ? Hook::GetInt : Hook::GetFloat, segment, details);
  }

  PatternSteps& steps_;
  FunctionLowering& lowering_;
  VariableId subject_;
  VariableId size_;
  BitCount offset_;
};

}  // namespace

void match_bit_array(PatternSteps& steps, VariableId subject, const ast::BitArray& pattern) {
  BitMatcher(steps, subject).match(pattern.segments);
}

}  // namespace xo::core

#include "core/lower/literals.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace xo::core {
namespace {

using check::SegmentKind;

// A larger segment, such as a megabyte of padding, is better made at run time than stored.
constexpr int64_t largest_static_segment = int64_t{1} << 16;

int64_t half_precision_bits(double value) {
  int64_t sign = std::signbit(value) ? 0x8000 : 0;
  int exponent = std::max(std::ilogb(value), -14);
  // With the leading bit still in it, a fraction that rounds up carries into the exponent.
  auto fraction = static_cast<int64_t>(std::nearbyint(std::ldexp(std::fabs(value), 10 - exponent)));
  return sign | std::min<int64_t>((int64_t{exponent + 14} << 10) + fraction, 0x7C00);
}

std::optional<int64_t> float_bits(double value, int64_t size) {
  switch (size) {
    case 16: return half_precision_bits(value);
    case 32: return std::bit_cast<uint32_t>(static_cast<float>(value));
    case 64: return std::bit_cast<int64_t>(value);
    default: return std::nullopt;
  }
}

}  // namespace

void Bits::push_bit(bool bit) {
  if (size % 8 == 0) bytes += '\0';
  if (bit) bytes.back() = static_cast<char>(bytes.back() | (0x80 >> (size % 8)));
  ++size;
}

void Bits::push_int(int64_t value, int64_t bit_count, bool little_endian) {
  int64_t chunk = little_endian ? 8 : bit_count;
  for (int64_t low = 0; low < bit_count; low += chunk) {
    for (int64_t place = std::min(low + chunk, bit_count); place-- > low;) {
      push_bit(((value >> std::min<int64_t>(place, 63)) & 1) != 0);
    }
  }
}

void Bits::push_text(std::string_view text, int64_t unit, bool little_endian) {
  while (!text.empty()) {
    utf8proc_int32_t code = static_cast<uint8_t>(text[0]);
    const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    text.remove_prefix(unit == 8 ? 1 : utf8proc_iterate(start, std::ssize(text), &code));
    if (unit == 16 && code > 0xFFFF) {
      push_int(0xD800 + ((code - 0x10000) >> 10), unit, little_endian);
      code = 0xDC00 + (code & 0x3FF);
    }
    push_int(code, unit, little_endian);
  }
}

int64_t code_unit_of(SegmentKind kind) {
  if (kind == SegmentKind::Utf16 || kind == SegmentKind::Utf16Codepoint) return 16;
  if (kind == SegmentKind::Utf32 || kind == SegmentKind::Utf32Codepoint) return 32;
  return 8;
}

Literals::Value Literals::evaluate(project::ModuleId module, ast::ExprId expr) {
  const auto& node = project_.modules[module].syntax.exprs[expr].node;
  if (const auto* literal = std::get_if<ast::IntLiteral>(&node); literal && !literal->too_large) return literal->value;
  if (const auto* literal = std::get_if<ast::FloatLiteral>(&node)) return literal->value;
  if (const auto* literal = std::get_if<ast::StringLiteral>(&node)) return literal->value;
  if (const auto* operators = std::get_if<ast::Operators>(&node)) return concatenate(module, *operators);
  if (const auto* constant = std::get_if<check::ConstantId>(&checked_.modules[module].references[expr])) {
    return evaluate_constant(*constant);
  }
  if (const auto* array = std::get_if<ast::BitArray>(&node)) {
    Bits bits;
    auto push = [&](ast::SegmentId segment) { return push_segment(module, segment, bits); };
    if (std::ranges::all_of(array->segments, push)) return bits;
  }
  return {};
}

Literals::Value Literals::evaluate_constant(check::ConstantId constant) {
  if (auto known = constants_.find(constant); known != constants_.end()) return known->second;
  const check::Constant& declared = checked_.constants[constant];
  Value value = evaluate(declared.module, project_.modules[declared.module].syntax.constants[declared.index].value);
  return constants_[constant] = value;
}

Literals::Value Literals::concatenate(project::ModuleId module, const ast::Operators& operators) {
  if (operators.rest[0].op != ast::BinaryOperator::Concatenate) return {};
  Value whole = evaluate(module, operators.first);
  auto* text = std::get_if<std::string>(&whole);
  if (!text) return {};
  for (const ast::Operation& operation : operators.rest) {
    Value part = evaluate(module, operation.operand);
    if (!std::holds_alternative<std::string>(part)) return {};
    *text += std::get<std::string>(part);
  }
  return whole;
}

std::optional<int64_t> Literals::segment_size(project::ModuleId module, const check::SegmentLayout& layout) {
  if (!layout.size) {
    if (layout.kind == SegmentKind::Int) return 8;
    if (layout.kind == SegmentKind::Float) return 64;
    return std::nullopt;
  }
  Value size = evaluate(module, layout.size);
  const auto* count = std::get_if<int64_t>(&size);
  if (!count || *count < 0 || *count > largest_static_segment) return std::nullopt;
  return *count * layout.unit;
}

bool Literals::push_segment(project::ModuleId module, ast::SegmentId segment, Bits& bits) {
  const ast::Module& syntax = project_.modules[module].syntax;
  const check::SegmentLayout& layout = checked_.modules[module].segments[segment];
  std::optional<int64_t> size = segment_size(module, layout);
  if (layout.size && !size) return false;
  ast::ExprId expr = syntax.segments[segment].value;
  // A literal beyond 64 bits still has the right low bits.
  const auto* literal = std::get_if<ast::IntLiteral>(&syntax.exprs[expr].node);
  Value value = literal && size <= 64 ? Value(literal->value) : evaluate(module, expr);

  if (const auto* integer = std::get_if<int64_t>(&value); integer && size) {
    bits.push_int(*integer, *size, layout.little_endian);
  } else if (const auto* real = std::get_if<double>(&value); real && size) {
    std::optional<int64_t> encoded = float_bits(*real, *size);
    if (!encoded) return false;
    bits.push_int(*encoded, *size, layout.little_endian);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    bits.push_text(*text, code_unit_of(layout.kind), layout.little_endian);
  } else if (const auto* part = std::get_if<Bits>(&value); part && size <= part->size) {
    for (int64_t index = 0; index < size.value_or(part->size); ++index) bits.push_bit(part->bit(index));
  } else {
    return false;
  }
  return true;
}

}  // namespace xo::core

#include "check/infer/segments.hpp"

#include <bit>
#include <utility>

#include "base/text.hpp"

namespace xo::check {
namespace {

using Option = ast::SegmentOptionKind;

static_assert(std::to_underlying(Option::Int) == std::to_underlying(SegmentKind::Int) &&
                  std::to_underlying(Option::Utf32Codepoint) == std::to_underlying(SegmentKind::Utf32Codepoint),
              "the options that name a kind are in the order of the kinds");

// A segment has at most one option of each sort.
struct Options {
  const ast::SegmentOption* kind = nullptr;
  const ast::SegmentOption* sign = nullptr;
  const ast::SegmentOption* byte_order = nullptr;
  const ast::SegmentOption* size = nullptr;
  const ast::SegmentOption* unit = nullptr;
};

std::pair<const ast::SegmentOption * Options::*, std::string_view> sort_of(Option option) {
  switch (option) {
    case Option::Signed:
    case Option::Unsigned: return {&Options::sign, "signedness"};
    case Option::Big:
    case Option::Little:
    case Option::Native: return {&Options::byte_order, "byte order"};
    case Option::Size: return {&Options::size, "size"};
    case Option::Unit: return {&Options::unit, "unit"};
    default: return {&Options::kind, "type"};
  }
}

std::optional<Options> sort_options(ModuleState& state, const ast::Segment& segment) {
  Options options;
  for (const ast::SegmentOption& option : segment.options) {
    const auto [member, sort] = sort_of(option.kind);
    if (options.*member != nullptr) {
      Diagnostic& error =
          state.report(Code::ConflictingSegmentOptions, option.span, concat("this segment has a ", sort, " already"));
      state.relate(error, (options.*member)->span, "given here");
      return std::nullopt;
    }
    options.*member = &option;
  }
  return options;
}

// Without an option, a literal decides.
SegmentKind default_kind(const ModuleState& state, const ast::Segment& segment) {
  const auto kind_of = [&](auto value) {
    if (state.as<ast::StringLiteral>(value) != nullptr) return SegmentKind::Utf8;
    return state.as<ast::FloatLiteral>(value) != nullptr ? SegmentKind::Float : SegmentKind::Int;
  };
  if (segment.value) return kind_of(segment.value);
  const auto* alias = state.as<ast::AliasPattern>(segment.pattern);
  return kind_of(alias != nullptr ? alias->pattern : segment.pattern);
}

struct Fault {
  const ast::SegmentOption* option;
  std::string_view message;
  std::string_view hint;
};

std::optional<Fault> find_place_fault(const Options& options, SegmentKind kind, SegmentPlace place) {
  if (place == SegmentPlace::Expression && options.sign != nullptr) {
    return Fault{options.sign, "only a pattern has a signedness", "remove the option: the bits are the same"};
  }
  if (place == SegmentPlace::Expression && kind == SegmentKind::Bytes) {
    return Fault{options.kind, "`bytes` is only for patterns", "use `bits`"};
  }
  if (place == SegmentPlace::Pattern && segment_type(kind) == prelude::bit_array_type && options.size == nullptr) {
    return Fault{options.kind, "only the last segment can take all that remains", "give this segment a size"};
  }
  return std::nullopt;
}

std::optional<Fault> find_kind_fault(const Options& options, SegmentKind kind) {
  const DefinitionId type = segment_type(kind);
  const bool is_text = type == prelude::string_type || type == prelude::codepoint_type;
  if (options.byte_order != nullptr &&
      (type == prelude::bit_array_type || kind == SegmentKind::Utf8 || kind == SegmentKind::Utf8Codepoint)) {
    return Fault{options.byte_order, "only numbers, UTF-16 and UTF-32 have a byte order", "remove the option"};
  }
  if (options.sign != nullptr && kind != SegmentKind::Int) {
    return Fault{options.sign, "only an integer segment has a signedness", "remove the option"};
  }
  if (is_text && (options.unit != nullptr || options.size != nullptr)) {
    return Fault{options.unit != nullptr ? options.unit : options.size, "the length of text follows from its encoding",
                 "remove the option"};
  }
  if (options.unit != nullptr && options.size == nullptr) {
    return Fault{options.unit, "a unit needs a size to multiply", "add a `size`"};
  }
  return std::nullopt;
}

std::optional<Fault> find_size_fault(const ModuleState& state, const Options& options, SegmentKind kind,
                                     SegmentPlace place) {
  const auto* size = options.size == nullptr ? nullptr : state.as<ast::IntLiteral>(options.size->argument);
  if (size == nullptr) return std::nullopt;
  if (kind == SegmentKind::Float && size->value != 16 && size->value != 32 && size->value != 64) {
    return Fault{options.size, "a float has 16, 32 or 64 bits", ""};
  }
  if (place != SegmentPlace::Expression && size->value <= 0 && !size->too_large) {
    return Fault{options.size, "a size in a pattern must be positive", ""};
  }
  return std::nullopt;
}

}  // namespace

DefinitionId segment_type(SegmentKind kind) {
  switch (kind) {
    case SegmentKind::Int: return prelude::int_type;
    case SegmentKind::Float: return prelude::float_type;
    case SegmentKind::Bits:
    case SegmentKind::Bytes: return prelude::bit_array_type;
    case SegmentKind::Utf8:
    case SegmentKind::Utf16:
    case SegmentKind::Utf32: return prelude::string_type;
    default: return prelude::codepoint_type;
  }
}

std::optional<int64_t> constant_width(const ModuleState& state, const SegmentLayout& layout) {
  if (!layout.size) return layout.kind == SegmentKind::Int ? std::optional<int64_t>(8) : std::nullopt;
  const auto* size = state.as<ast::IntLiteral>(layout.size);
  if (size == nullptr || size->too_large || size->value < 0 || size->value > INT32_MAX) return std::nullopt;
  return size->value * layout.unit;
}

bool fits_in(int64_t value, int64_t width, bool is_signed) {
  if (value < 0 && !is_signed) return false;
  const auto magnitude = static_cast<uint64_t>(value < 0 ? ~value : value);
  return std::bit_width(magnitude) + (is_signed ? 1 : 0) <= width;
}

std::optional<SegmentLayout> read_segment_options(ModuleState& state, const ast::Segment& segment, SegmentPlace place) {
  const std::optional<Options> sorted = sort_options(state, segment);
  if (!sorted) return std::nullopt;
  const Options& options = *sorted;
  const SegmentKind kind =
      options.kind != nullptr ? static_cast<SegmentKind>(options.kind->kind) : default_kind(state, segment);

  std::optional<Fault> fault = find_place_fault(options, kind, place);
  if (!fault) fault = find_kind_fault(options, kind);
  if (!fault) fault = find_size_fault(state, options, kind, place);
  if (fault) {
    state.report(Code::InvalidSegmentOption, fault->option->span, std::string(fault->message)).hint = fault->hint;
    return std::nullopt;
  }

  SegmentLayout layout{.kind = kind,
                       .is_signed = options.sign != nullptr && options.sign->kind == Option::Signed,
                       .little_endian = options.byte_order != nullptr && options.byte_order->kind != Option::Big,
                       .size = options.size != nullptr ? options.size->argument : ast::ExprId(),
                       .unit = kind == SegmentKind::Bytes ? 8U : 1U};
  if (const auto* unit = options.unit == nullptr ? nullptr : state.as<ast::IntLiteral>(options.unit->argument)) {
    layout.unit = static_cast<uint32_t>(unit->value);
  }
  return layout;
}

}  // namespace xo::check

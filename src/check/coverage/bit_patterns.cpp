#include "check/coverage/bit_patterns.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "check/infer/segments.hpp"

namespace xo::check {
namespace {

// Each pattern is looked up in this many frames, which keeps the work linear. Those of later frames cover only their
// equals.
constexpr size_t covering_frame_limit = 256;
// Wider numbers are compared as written, so that the bits of a pattern take no more room than its text.
constexpr int64_t widest_number = 256;
// Larger sizes and units count as unknown, so that their sums cannot overflow.
constexpr int64_t largest_width = int64_t{1} << 32;

// A little-endian width is whole bytes.
void append_bits(std::string& out, int64_t value, int64_t width, bool little_endian) {
  for (int64_t index = 0; index < width; ++index) {
    const int64_t place = little_endian ? index ^ 7 : width - 1 - index;
    out += (static_cast<uint64_t>(value) >> static_cast<uint64_t>(std::min<int64_t>(place, 63)) & 1U) != 0 ? '1' : '0';
  }
}

std::string bits_of_text(std::string_view text, const SegmentLayout& layout) {
  std::string bits;
  while (!text.empty()) {
    const Character next =
        layout.kind == SegmentKind::Utf8 ? Character{static_cast<unsigned char>(text.front())} : first_character(text);
    text.remove_prefix(next.size);
    const int64_t code = next.code_point.value_or(0);
    if (layout.kind != SegmentKind::Utf16) {
      append_bits(bits, code, layout.kind == SegmentKind::Utf8 ? 8 : 32, layout.little_endian);
    } else if (code < 0x10000) {
      append_bits(bits, code, 16, layout.little_endian);
    } else {
      append_bits(bits, 0xD800 + (code - 0x10000) / 0x400, 16, layout.little_endian);
      append_bits(bits, 0xDC00 + code % 0x400, 16, layout.little_endian);
    }
  }
  return bits;
}

}  // namespace

// Reduces one pattern, a segment at a time.
class BitPatterns::Reader {
 public:
  explicit Reader(BitPatterns& owner) : state_(owner.state_), unknowns_(owner.unknowns_), terms_(unknown("")) {}

  void read(ast::SegmentId id) {
    const SegmentLayout& layout = state_.typed.segments[id];
    if (!layout.size && segment_type(layout.kind) == prelude::bit_array_type) {
      frame.tail = layout.kind == SegmentKind::Bits ? Tail::Bits : Tail::Bytes;
      return;
    }
    const Offset start{terms_, frame.bits};
    std::vector<ast::PatternId> names{state_.syntax.segments[id].pattern};
    while (const auto* alias = state_.as<ast::AliasPattern>(names.back())) {
      names.back() = alias->name;
      names.push_back(alias->pattern);
    }
    if (const auto* text = state_.as<ast::StringLiteral>(names.back())) {
      const std::string bits = bits_of_text(text->value, layout);
      frame.bits += std::ssize(bits);
      return demand(start, bits);
    }
    const std::string reading = concat(start.terms, '+', start.bits, ' ', int{std::to_underlying(layout.kind)},
                                       layout.is_signed ? 's' : 'u', layout.little_endian ? 'l' : 'b');
    std::optional<int64_t> width = constant_width(state_, layout);
    if (!layout.size && layout.kind == SegmentKind::Float) width = 64;
    if (width > largest_width) width.reset();
    const Unknown value = unknown(concat(reading, pass_over(layout, width, reading)));
    for (const ast::PatternId name : names) {
      if (const auto* local = std::get_if<LocalId>(&state_.typed.pattern_references[name])) bound_[*local] = value;
    }
    if (const auto* number = state_.as<ast::IntLiteral>(names.back())) {
      const bool is_known = width && !number->too_large;
      is_impossible |= is_known && !fits_in(number->value, *width, layout.is_signed);
      if (is_known && *width <= widest_number && (!layout.little_endian || *width % 8 == 0)) {
        std::string bits;
        append_bits(bits, number->value, *width, layout.little_endian);
        return demand(start, bits);
      }
      require(concat(value, '=', number->too_large ? concat('?', id.index) : concat(number->value)));
    } else if (const auto* real = state_.as<ast::FloatLiteral>(names.back())) {
      require(concat(value, '=', std::bit_cast<uint64_t>(real->value)));
    } else if (layout.kind == SegmentKind::Float) {
      require(concat(value, " is finite"));
    }
  }

  Values finish() {
    std::ranges::sort(frame.conditions);
    Values values;
    for (auto& [start, bits] : runs_) {
      frame.runs.push_back({start, bits.size()});
      values.push_back(std::move(bits));
    }
    return values;
  }

  Frame frame;
  bool is_impossible = false;

 private:
  Unknown unknown(std::string description) {
    return unknowns_.try_emplace(std::move(description), static_cast<Unknown>(unknowns_.size())).first->second;
  }

  void require(std::string condition) { frame.conditions.push_back(unknown(std::move(condition))); }

  void demand(Offset start, const std::string& bits) {
    if (bits.empty()) return;
    if (start != last_run_end_) last_run_ = &runs_[start];
    *last_run_ += bits;
    last_run_end_ = {start.terms, start.bits + std::ssize(bits)};
  }

  // Adds the segment to the length, and describes its size.
  std::string pass_over(const SegmentLayout& layout, std::optional<int64_t> width, const std::string& reading) {
    if (width) {
      frame.bits += *width;
      return concat(*width);
    }
    // A character's own bytes say how many there are.
    const Unknown size = layout.size ? unknown_of(layout.size) : unknown(concat("length of ", reading));
    const int64_t unit = layout.size ? layout.unit : 8;
    frame.terms[size] += unit;
    std::string description = concat(size, '*', unit);
    terms_ = unknown(concat(terms_, '+', description));
    return description;
  }

  // A name that the pattern itself binds stands for the bits that it was read from.
  Unknown unknown_of(ast::ExprId size) {
    const Reference& reference = state_.typed.references[size];
    if (const auto* local = std::get_if<LocalId>(&reference)) {
      const auto found = bound_.find(*local);
      return found != bound_.end() ? found->second : unknown(concat("local ", local->index));
    }
    if (const auto* constant = std::get_if<ConstantId>(&reference))
      return unknown(concat("constant ", constant->index));
    if (const auto* number = state_.as<ast::IntLiteral>(size); number != nullptr && !number->too_large)
      return unknown(concat("number ", number->value));
    if (const auto* block = state_.as<ast::Block>(size); block != nullptr && block->statements.size() == 1)
      return unknown_of(block->statements.front());
    const auto* run = state_.as<ast::Operators>(size);
    if (run == nullptr) return unknown(concat("expression ", size.index));
    Unknown result = unknown_of(run->first);
    for (const ast::Operation& each : run->rest)
      result =
          unknown(concat("operator ", int{std::to_underlying(each.op)}, ' ', result, ' ', unknown_of(each.operand)));
    return result;
  }

  const ModuleState& state_;
  std::map<std::string, Unknown>& unknowns_;
  // Stands for the terms so far.
  Unknown terms_;
  std::unordered_map<LocalId, Unknown> bound_;
  std::map<Offset, std::string> runs_;
  std::string* last_run_ = nullptr;
  std::optional<Offset> last_run_end_;
};

BitPatterns::Added BitPatterns::add(const ast::BitArray& pattern) {
  Reader reader(*this);
  for (const ast::SegmentId segment : pattern.segments) reader.read(segment);
  Values values = reader.finish();
  // As in the official compiler, only `<<rest:bits>>` matches every bit array: sizes are never added up.
  if (reader.frame.tail == Tail::Bits && pattern.segments.size() == 1) return {};
  const auto [frame, is_new_frame] = frames_.try_emplace(std::move(reader.frame));
  if (is_new_frame && first_frames_.size() < covering_frame_limit) first_frames_.emplace_back(frame);
  const auto [entry, is_new] = frame->second.try_emplace(std::move(values), count_);
  if (is_new) ++count_;
  return {entry->second, reader.is_impossible};
}

// Whether every length that the frame allows suits the wider one. No size in a pattern that matches is negative.
bool BitPatterns::has_length_of(const Frame& frame, const Frame& wider) {
  if (wider.tail == Tail::None)
    return frame.tail == Tail::None && frame.bits == wider.bits && frame.terms == wider.terms;
  const auto units_in = [](const Frame& each, Unknown size) {
    const auto found = each.terms.find(size);
    return found == each.terms.end() ? 0 : found->second;
  };
  const auto is_within = [&](const auto& term) { return term.second <= units_in(frame, term.first); };
  if (wider.bits > frame.bits || !std::ranges::all_of(wider.terms, is_within)) return false;
  const auto leaves_bytes = [&](const auto& term) { return (term.second - units_in(wider, term.first)) % 8 == 0; };
  return wider.tail == Tail::Bits || (frame.tail != Tail::Bits && (frame.bits - wider.bits) % 8 == 0 &&
                                      std::ranges::all_of(frame.terms, leaves_bytes));
}

// The values that a pattern demands in the runs of a wider frame, if it demands all that the frame does.
std::optional<BitPatterns::Values> BitPatterns::values_in(const Frame& frame, const Values& values,
                                                          const Frame& wider) {
  if (!has_length_of(frame, wider) || !std::ranges::includes(frame.conditions, wider.conditions)) return std::nullopt;
  Values found;
  for (const Run& run : wider.runs) {
    const auto after = std::ranges::upper_bound(frame.runs, run.start, {}, &Run::start);
    if (after == frame.runs.begin()) return std::nullopt;
    const Run& around = *std::prev(after);
    const auto skipped = static_cast<size_t>(run.start.bits - around.start.bits);
    if (around.start.terms != run.start.terms || skipped + run.length > around.length) return std::nullopt;
    found.push_back(values[static_cast<size_t>(after - frame.runs.begin()) - 1].substr(skipped, run.length));
  }
  return found;
}

std::vector<std::vector<uint32_t>> BitPatterns::find_covers() const {
  std::vector<std::vector<uint32_t>> covers(count_);
  for (const auto& [frame, numbers] : frames_) {
    for (const auto wider : first_frames_) {
      if (&wider->first == &frame) continue;
      for (const auto& [values, number] : numbers) {
        const std::optional<Values> demanded = values_in(frame, values, wider->first);
        // That depends only on the frames.
        if (!demanded) break;
        if (const auto found = wider->second.find(*demanded); found != wider->second.end())
          covers[number].push_back(found->second);
      }
    }
  }
  return covers;
}

}  // namespace xo::check

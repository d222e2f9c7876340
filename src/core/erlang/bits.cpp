// Erlang's bit syntax. Each segment is a call of xo/internal/term/segments, but a run of literal bytes is one.
#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "core/erlang/lowering.hpp"
#include "erlang/tokens.hpp"

namespace xo::core {

struct ErlangLowering::Layout {
  // As the runtime's functions are named.
  std::string_view type = "integer";
  int64_t unit = 1;
  int64_t default_size = 8;
  bool is_signed = false;
  bool is_little = false;
};

namespace {

struct SegmentType {
  std::string_view specifier;
  std::string_view type;
  int64_t unit;
  int64_t default_size;
};

// A size of -1 is all that there is.
constexpr auto segment_types = std::to_array<SegmentType>({
    {"integer", "integer", 1, 8},
    {"float", "float", 1, 64},
    {"binary", "bits", 8, -1},
    {"bytes", "bits", 8, -1},
    {"bitstring", "bits", 1, -1},
    {"bits", "bits", 1, -1},
    {"utf8", "character", 1, 8},
    {"utf16", "character", 1, 16},
    {"utf32", "character", 1, 32},
});

// The segments that it stands for: one for each character of a string.
std::vector<erlang::Expr> characters_of(const erlang::Expr& content) {
  std::vector<erlang::Expr> characters;
  for (std::string_view rest = content.text; !rest.empty(); rest.remove_prefix(first_character(rest).size))
    characters.push_back(
        {erlang::Kind::Integer, content.place, erlang::magnitude_of(first_character(rest).code_point.value_or(0))});
  return characters;
}

}  // namespace

ErlangLowering::Layout ErlangLowering::layout_of(const Expr& segment) {
  Layout layout;
  std::optional<int64_t> unit;
  for (const Expr& specifier : std::span(segment.parts).subspan(2)) {
    if (specifier.is_small_integer() && specifier.word() >= 1 && specifier.word() <= 256) {
      unit = specifier.small_integer();
    } else if (const auto found = std::ranges::find(segment_types, specifier.text, &SegmentType::specifier);
               found != segment_types.end()) {
      layout = {found->type, found->unit, found->default_size, layout.is_signed, layout.is_little};
    } else if (!std::ranges::contains(std::array{"signed", "unsigned", "little", "native", "big"}, specifier.text)) {
      refuse(specifier.place, "a segment cannot have this option");
    }
    layout.is_signed |= specifier.text == "signed";
    layout.is_little |= specifier.text == "little" || specifier.text == "native";
  }
  layout.unit = unit.value_or(layout.unit);
  return layout;
}

// Says whether the segment is bytes that are known now.
bool ErlangLowering::add_literal(const Expr& segment, const Layout& layout, std::string& literal) {
  const Expr& content = segment[0];
  if (segment[1] || layout.default_size != 8 || layout.is_signed) return false;
  if (content.kind == erlang::Kind::String && layout.type == "character") {
    literal += content.text;
    return true;
  }
  const std::vector<Expr> numbers = content.kind == erlang::Kind::String ? characters_of(content) : std::vector<Expr>();
  const std::span<const Expr> all = content.kind == erlang::Kind::String ? std::span(numbers) : std::span(&content, 1);
  const uint64_t limit = layout.type == "character" ? 0x80 : 0x100;
  const auto is_byte = [&](const Expr& each) {
    return each.is_small_integer() && !each.is_negative && each.word() < limit;
  };
  if (!std::ranges::all_of(all, is_byte)) return false;
  for (const Expr& each : all) literal += static_cast<char>(each.word());
  return true;
}

NodeId ErlangLowering::bits_of(const Expr& expr) {
  NodeList steps;
  NodeId bits;
  std::string literal;
  // What has been built, with the literal bytes since.
  const auto so_far = [&] {
    const NodeId bytes = bit_array(literal, std::ssize(literal) * 8);
    NodeId all = bits ? bits : bytes;
    if (bits && !literal.empty()) all = use(Support::Segments, "add_literal", {bits, bytes});
    literal.clear();
    return all;
  };
  for (const Expr& segment : expr.parts) {
    const Layout layout = layout_of(segment);
    if (add_literal(segment, layout, literal)) continue;
    const bool is_string = segment[0].kind == erlang::Kind::String;
    const std::vector<Expr> characters = is_string ? characters_of(segment[0]) : std::vector<Expr>();
    for (const Expr& content : is_string ? std::span(characters) : std::span(segment.parts).first(1)) {
      const NodeId earlier = so_far();
      bits = get(bind(steps, add_segment(earlier, segment, layout, value(content))));
    }
  }
  return sequence(std::move(steps), term("Bits", {so_far()}));
}

// In bits. `compute` takes a size that is not a literal.
NodeId ErlangLowering::size_of(const Expr& segment, const Layout& layout,
                               const std::function<NodeId(const Expr&)>& compute) {
  if (!segment[1]) return word(layout.default_size);
  const bool is_plain = segment[1].is_small_integer() && !segment[1].is_negative && segment[1].word() <= UINT32_MAX;
  return is_plain ? word(segment[1].small_integer() * layout.unit) : compute(segment[1]);
}

// A last segment that takes all that is left needs no rest.
void ErlangLowering::match_bits(const Expr& pattern, Subject& subject, Trial& trial) {
  const NodeId bits = field(get(require_variant(subject, "Bits", trial)), variant_of("Bits"), 0, bit_array_type);
  const std::span<const Expr> segments = pattern.parts;
  const bool takes_all = !segments.empty() && !segments.back()[1] && layout_of(segments.back()).default_size < 0;
  const VariableId rest =
      match_segments(segments.first(segments.size() - (takes_all ? 1 : 0)), bind(trial.steps, bits), trial);
  if (!takes_all) return demand(use(Support::Segments, "is_empty", {get(rest)}), trial);
  if (const int64_t unit = layout_of(segments.back()).unit; unit > 1)
    demand(use(Support::Segments, "has_whole", {get(rest), word(unit)}), trial);
  match_value(segments.back()[0], use(Support::Segments, "term_of", {get(rest)}), trial);
}

NodeId ErlangLowering::add_segment(NodeId bits, const Expr& segment, const Layout& layout, NodeId content) {
  if (!segment[1] && layout.default_size < 0)
    return checked(use(Support::Segments, "add_all", {bits, content, word(layout.unit)}));
  const NodeId size = size_of(segment, layout, [&](const Expr& count) {
    return checked(use(Support::Segments, "size_of", {value(count), word(layout.unit)}));
  });
  return checked(use(Support::Segments, concat("add_", layout.type), {bits, content, size, boolean(layout.is_little)}));
}

VariableId ErlangLowering::match_segments(std::span<const Expr> segments, VariableId rest, Trial& trial,
                                          bool skips_values) {
  const Expr anything{erlang::Kind::Variable, place_, "_"};
  std::string literal;
  const auto match_literal = [&] {
    if (literal.empty()) return;
    const NodeId after =
        use(Support::Segments, "after_literal", {get(rest), bit_array(literal, std::ssize(literal) * 8)});
    rest = bind(trial.steps, unwrap(after, trial.failure));
    literal.clear();
  };
  for (const Expr& segment : segments) {
    if (!skips_values && add_literal(segment, layout_of(segment), literal)) continue;
    match_literal();
    const bool is_string = segment[0].kind == erlang::Kind::String;
    const std::vector<Expr> characters = is_string ? characters_of(segment[0]) : std::vector<Expr>();
    for (const Expr& pattern : is_string ? std::span(characters) : std::span(segment.parts).first(1)) {
      const bool binds = pattern.kind == erlang::Kind::Variable && !names_.contains(pattern.text);
      rest = match_segment(segment, skips_values && !binds ? anything : pattern, rest, trial);
    }
  }
  match_literal();
  return rest;
}

VariableId ErlangLowering::match_segment(const Expr& segment, const Expr& pattern, VariableId rest, Trial& trial) {
  const Layout layout = layout_of(segment);
  NodeId taken;
  if (!segment[1] && layout.default_size < 0) {
    taken = use(Support::Segments, "take_all", {get(rest), word(layout.unit)});
  } else {
    const NodeId size = size_of(segment, layout, [&](const Expr& count) {
      return unwrap(use(Support::Segments, "size_of", {as_term(guarded(count, trial.failure)), word(layout.unit)}),
                    trial.failure);
    });
    if (layout.type == "integer" && !layout.is_signed && !layout.is_little && pattern.is_small_integer())
      return bind(trial.steps,
                  unwrap(use(Support::Segments, "after_integer", {get(rest), size, integer(pattern.small_integer())}),
                         trial.failure));
    taken = use(Support::Segments, concat("take_", layout.type),
                {get(rest), size, boolean(layout.is_signed), boolean(layout.is_little)});
  }
  const VariableId pair = bind(trial.steps, unwrap(taken, trial.failure));
  const NodeId content = field(get(pair), 0, 0, term_type_);
  // `<<1/float>>` matches 1.0.
  if (layout.type == "float" && pattern.kind == erlang::Kind::Integer) {
    demand(call_named("erlang", "==", {content, value(pattern)}), trial);
  } else {
    match_value(pattern, content, trial);
  }
  return bind(trial.steps, field(get(pair), 0, 1, bit_array_type));
}

}  // namespace xo::core

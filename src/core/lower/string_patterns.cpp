// Matches strings. A literal of up to eight bytes is compared as one number.
#include "core/lower/string_patterns.hpp"

#include <algorithm>

#include "base/utf8.hpp"

namespace xo::core {
namespace {

constexpr size_t word_size = 8;

NodeId compare_short(FunctionLowering& lowering, Hook hook, VariableId subject, std::string_view text) {
  uint64_t word = 0;
  for (size_t index = 0; index < text.size(); ++index)
    word |= uint64_t{static_cast<uint8_t>(text[index])} << (8 * index);
  return lowering.call(
      hook, {lowering.get(subject), lowering.word(static_cast<int64_t>(word)), lowering.word(std::ssize(text))});
}

bool is_short(const FunctionLowering& lowering, std::string_view text) {
  return text.size() <= word_size && !lowering.whole.options.target.is_script();
}

// In the units of the target's strings.
int64_t length_of(const FunctionLowering& lowering, std::string_view text) {
  if (!lowering.whole.options.target.is_script()) return std::ssize(text);
  const auto needs_pair = [](char byte) { return static_cast<uint8_t>(byte) >= 0xF0; };
  return std::ssize(text) - std::ranges::count_if(text, is_continuation_byte) + std::ranges::count_if(text, needs_pair);
}

void match_literal(PatternSteps& steps, VariableId subject, std::string_view text) {
  FunctionLowering& lowering = steps.lowering;
  steps.require(is_short(lowering, text)
                    ? compare_short(lowering, Hook::IsShort, subject, text)
                    : lowering.primitive(Primitive::Equal, bool_type, {lowering.get(subject), lowering.string(text)}));
}

}  // namespace

std::optional<int64_t> first_byte_of(const ast::Pattern& pattern) {
  if (const auto* literal = std::get_if<ast::StringLiteral>(&pattern.node)) {
    return literal->value.empty() ? -1 : static_cast<uint8_t>(literal->value[0]);
  }
  const auto* split = std::get_if<ast::StringPrefixPattern>(&pattern.node);
  if (!split || split->prefix.empty()) return std::nullopt;
  return static_cast<uint8_t>(split->prefix[0]);
}

void match_string(PatternSteps& steps, VariableId subject, const ast::Pattern& pattern, bool first_byte_matches) {
  if (const auto* literal = std::get_if<ast::StringLiteral>(&pattern.node)) {
    if (!(first_byte_matches && literal->value.empty())) match_literal(steps, subject, literal->value);
    return;
  }
  FunctionLowering& lowering = steps.lowering;
  const auto& [prefix, alias, rest] = std::get<ast::StringPrefixPattern>(pattern.node);
  if (!is_short(lowering, prefix) && prefix.size() > (first_byte_matches ? 1 : 0)) {
    steps.require(lowering.call(Hook::HasPrefix, {lowering.get(subject), lowering.string(prefix)}));
  } else if (prefix.size() > (first_byte_matches ? 1 : 0)) {
    steps.require(compare_short(lowering, Hook::HasShortPrefix, subject, prefix));
  }
  if (steps.is_name(alias)) steps.bind(alias, lowering.string(prefix));
  if (steps.is_name(rest)) {
    steps.bind(rest,
               lowering.call(Hook::DropBytes, {lowering.get(subject), lowering.word(length_of(lowering, prefix))}));
  }
}

}  // namespace xo::core

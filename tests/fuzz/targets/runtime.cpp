// The runtime's parsers, as xo compiles them, beside those of C++ libraries. The first byte of an input picks one.
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <regex>
#include <string>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "target.hpp"

// The exports of parsers.xo. Its own header exists only once xo has been built, which is too late for linting.
extern "C" {
struct Text {
  const char* bytes;
  size_t size;
};
using Export = int(const char*, size_t, Text*);
Export parsers_integer, parsers_fraction, parsers_graphemes, parsers_document;
int parsers_search(const char*, size_t, const char*, size_t, int64_t, Text*);
const char* parsers_failure() asm("parsers_xoFailure");
}

namespace xo::fuzz {
namespace {

// With a back reference, the steps that a search may take grow with its subject.
constexpr size_t longest_subject = 12;

std::string answer(int status, const Text& text) {
  if (status != 0) return concat("failure: ", parsers_failure());
  return {text.bytes, text.size};
}

std::string call(Export* function, std::string_view input) {
  Text text{};
  const int status = function(input.data(), input.size(), &text);
  return answer(status, text);
}

void expect(bool holds, const std::string& given) {
  if (!holds) bug("the runtime gave the wrong answer: " + given);
}

bool has_form(std::string_view text, const std::regex& form) {
  return std::regex_match(text.begin(), text.end(), form);
}

void try_integer(std::string_view text) {
  static const std::regex form(R"([+-]?\d+)");
  const std::string given = call(parsers_integer, text);
  if (!has_form(text, form)) return expect(given.empty(), given);
  int64_t value = 0;
  const bool fits =
      std::from_chars(text.data() + text.starts_with('+'), text.data() + text.size(), value).ec == std::errc();
  expect(fits ? given == std::to_string(value) : given.contains("overflow"), given);
}

std::string significant_digits(std::string_view number) {
  std::string digits(number.substr(0, number.find('e')));
  std::erase_if(digits, [](char each) { return each == '.' || each == '-'; });
  digits.erase(0, digits.find_first_not_of('0'));
  return digits.erase(digits.find_last_not_of('0') + 1);
}

void try_fraction(std::string_view text) {
  // As in Erlang, the point may be a comma.
  static const std::regex form(R"([+-]?\d+[.,]\d+([eE][+-]?\d+)?)");
  const std::string given = call(parsers_fraction, text);
  std::string with_point(text);
  std::ranges::replace(with_point, ',', '.');
  const double value = std::strtod(with_point.c_str(), nullptr);
  if (!has_form(text, form) || std::isinf(value)) return expect(given.empty(), given);
  std::array<char, 32> shortest{};
  std::to_chars(shortest.data(), &shortest.back(), value, std::chars_format::scientific);
  expect(has_form(given, form) && std::strtod(given.c_str(), nullptr) == value, given);
  expect(significant_digits(given) == significant_digits(shortest.data()), given);
}

// Around joiners and spacing marks, the runtime follows Erlang and not Unicode.
bool is_disputed(utf8proc_int32_t code_point) {
  constexpr utf8proc_int32_t non_joiner = 0x200C;
  const auto kind = utf8proc_get_property(code_point)->boundclass;
  return kind == UTF8PROC_BOUNDCLASS_ZWJ || kind == UTF8PROC_BOUNDCLASS_SPACINGMARK || code_point == non_joiner;
}

void try_graphemes(std::string_view bytes) {
  const std::string given = call(parsers_graphemes, bytes);
  if (bytes.empty() || find_invalid_utf8(bytes)) return expect(given.empty(), given);
  std::string sizes;
  utf8proc_int32_t previous = 0;
  utf8proc_int32_t state = 0;
  size_t start = 0;
  for (size_t at = 0; at < bytes.size();) {
    const Character character = first_character(bytes.substr(at));
    const auto current = static_cast<utf8proc_int32_t>(*character.code_point);
    if (is_disputed(current)) return expect(given.ends_with(' '), given);
    // The state needs a character before the first, and a control character joins nothing.
    if (utf8proc_grapheme_break_stateful(std::exchange(previous, current), current, &state) && at > 0)
      append(sizes, at - std::exchange(start, at), ' ');
    at += character.size;
  }
  expect(given == concat(sizes, bytes.size() - start, ' '), given);
}

void try_document(std::string_view bytes) {
  using nlohmann::json;
  const std::string given = call(parsers_document, bytes);
  expect(!given.starts_with("failure"), given);
  // The other parser skips a byte-order mark, stops at a zero byte, and keeps the last member of a name.
  if (bytes.starts_with("\xEF\xBB\xBF") || bytes.contains('\0')) return;
  const json expected = json::parse(bytes, nullptr, false);
  expect(given.empty() == expected.is_discarded(), given);
  if (given.empty() || std::ranges::count(bytes, ':') > 1) return;
  expect(json::parse(given) == expected, given);
}

void try_search(std::string_view text, int flags) {
  const size_t end = std::min(text.find('\n'), text.size());
  const std::string_view subject = text.substr(std::min(end + 1, text.size()), longest_subject);
  if (find_invalid_utf8(subject)) return;
  const std::string_view pattern = text.substr(0, end);
  Text pieces{};
  const int status = parsers_search(pattern.data(), pattern.size(), subject.data(), subject.size(), flags, &pieces);
  const std::string given = answer(status, pieces);
  const bool fails_by_design = given.contains("needs too many steps") || given.contains("expression overlap");
  expect(status == 0 ? !find_invalid_utf8(given) : fails_by_design, given);
}

}  // namespace

void try_input(std::string_view input) {
  if (input.empty()) return;
  const char choice = input.front();
  input.remove_prefix(1);
  if (choice == 'g') return try_graphemes(input);
  if (choice == 'j') return try_document(input);
  if (find_invalid_utf8(input)) return;
  if (choice == 'i') return try_integer(input);
  if (choice == 'f') return try_fraction(input);
  if (choice >= '0' && choice <= '3') try_search(input, choice - '0');
}

}  // namespace xo::fuzz

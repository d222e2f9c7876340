#include "syntax/literals.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "base/overflow.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "syntax/token.hpp"

namespace xo::syntax {
namespace {

// The letter after a backslash, and what it stands for.
constexpr std::string_view escape_letters = "nrtf\"\\";
constexpr std::string_view escaped_characters = "\n\r\t\f\"\\";

struct Literal {
  Literal(Context& context, Location token)
      : context(context), token(token), text(context.sources[token.file].slice(token.span)) {}

  // The fault is in `text`, from `begin` to `end`.
  void report(Code code, size_t begin, size_t end, std::string message, std::string hint) const {
    Span span{token.span.begin + static_cast<uint32_t>(begin), token.span.begin + static_cast<uint32_t>(end)};
    context.diagnostics.report(code, {token.file, span}, std::move(message)).hint = std::move(hint);
  }
  void reject_number(std::string message, std::string hint) const {
    report(Code::InvalidNumber, 0, text.size(), std::move(message), std::move(hint));
  }

  Context& context;
  Location token;
  std::string_view text;
};

bool check_underscores(const Literal& literal, uint32_t base) {
  std::string_view text = literal.text;
  for (size_t at = text.find('_'); at != std::string_view::npos; at = text.find('_', at + 1)) {
    if (at + 1 < text.size() && digit_value(text[at + 1]) < base) continue;
    literal.report(Code::InvalidNumber, at, at + 1, "an underscore in a number must be followed by a digit",
                   "remove this underscore");
    return false;
  }
  return true;
}

bool check_digits(const Literal& literal, size_t first_digit, uint32_t base) {
  if (first_digit == literal.text.size()) {
    literal.reject_number("this number has no digits", concat("add digits after `", literal.text, "`"));
    return false;
  }
  for (size_t at = first_digit; at < literal.text.size(); ++at) {
    char digit = literal.text[at];
    if (digit == '_' || digit_value(digit) < base) continue;
    literal.report(Code::InvalidNumber, at, at + 1, concat("`", digit, "` is not a digit in base ", base),
                   concat("the digits of this number go from 0 to ", base - 1));
    return false;
  }
  return check_underscores(literal, base);
}

bool check_float_form(const Literal& literal) {
  std::string_view text = literal.text;
  if (!text.contains('.')) {
    size_t exponent = text.find('e');
    literal.reject_number("a number with an exponent needs a decimal point",
                          concat("write `", text.substr(0, exponent), ".0", text.substr(exponent), "`"));
    return false;
  }
  if (text.ends_with('e') || text.ends_with('-')) {
    literal.reject_number("this float's exponent has no digits", "write it like `1.0e6` or `1.0e-6`, with no `+`");
    return false;
  }
  return check_underscores(literal, 10);
}

// Reads `\u{...}` at `begin`, and gives the offset after it.
size_t read_unicode_escape(const Literal& literal, size_t begin, std::string& value) {
  std::string_view text = literal.text;
  size_t first_digit = begin + 3;
  size_t at = begin + 2;
  char32_t code_point = 0;
  if (text[at] == '{') {
    for (++at; digit_value(text[at]) < 16; ++at) code_point = (code_point * 16) + digit_value(text[at]);
  }
  if (text[at] != '}' || at <= first_digit || at > first_digit + 6) {
    literal.report(Code::InvalidEscape, begin, at, "a Unicode escape needs one to six hexadecimal digits in braces",
                   "write it like `\\u{E9}` or `\\u{1F600}`");
    return at;
  }
  if (is_scalar_value(code_point)) {
    append_utf8(value, code_point);
  } else {
    literal.report(Code::InvalidEscape, begin, at + 1,
                   concat("U+", hexadecimal(code_point, 4), " is not a Unicode character"),
                   "characters go up to 10FFFF, and leave out the surrogates from D800 to DFFF");
  }
  return at + 1;
}

// Reads the escape whose backslash is at `begin`, and gives the offset after it.
size_t read_escape(const Literal& literal, size_t begin, std::string& value) {
  char letter = literal.text[begin + 1];
  if (letter == 'u') return read_unicode_escape(literal, begin, value);
  size_t end = begin + 1 + first_character(literal.text.substr(begin + 1)).size;
  if (size_t known = escape_letters.find(letter); known != std::string_view::npos) {
    value += escaped_characters[known];
  } else {
    literal.report(Code::InvalidEscape, begin, end, "unknown escape in a string",
                   R"(write `\\` for a backslash; the other escapes are `\"`, `\n`, `\r`, `\t`, `\f` and `\u{...}`)");
  }
  return end;
}

// Nothing if it has too many bits.
std::optional<std::vector<uint64_t>> read_magnitude(std::string_view digits, uint32_t base) {
  digits.remove_prefix(std::min(digits.find_first_not_of("0_"), digits.size()));
  const auto count = static_cast<double>(std::ssize(digits) - std::ranges::count(digits, '_'));
  if ((count - 1) * std::log2(base) >= most_int_bits) return std::nullopt;
  std::vector<uint64_t> words;
  while (!digits.empty()) {
    uint64_t factor = 1;
    unsigned __int128 carry = 0;
    for (; !digits.empty() && factor <= UINT64_MAX / base; digits.remove_prefix(1)) {
      if (digits[0] == '_') continue;
      factor *= base;
      carry = (carry * base) + digit_value(digits[0]);
    }
    for (uint64_t& word : words) {
      carry += static_cast<unsigned __int128>(word) * factor;
      word = static_cast<uint64_t>(carry);
      carry >>= 64;
    }
    if (carry != 0) words.push_back(static_cast<uint64_t>(carry));
  }
  return words.size() * 64 <= most_int_bits ? std::optional(std::move(words)) : std::nullopt;
}

}  // namespace

ast::IntLiteral read_int(Context& context, Location token) {
  Literal literal(context, token);
  bool negative = literal.text.starts_with('-');
  size_t first_digit = negative ? 1 : 0;
  uint32_t base = base_of(literal.text.substr(first_digit));
  if (base != 10) first_digit += 2;
  if (!check_digits(literal, first_digit, base)) return {};

  const auto words = read_magnitude(literal.text.substr(first_digit), base);
  if (!words) {
    context.diagnostics.report(Code::LiteralOutOfRange, token,
                               concat("this number has more than ", most_int_bits, " bits"));
    return {};
  }
  const uint64_t low = words->empty() ? 0 : words->front();
  const auto value = static_cast<int64_t>(negative ? 0 - low : low);
  if (words->size() <= 1 && low <= uint64_t{INT64_MAX} + (negative ? 1 : 0)) return {value};
  const std::string_view bytes(reinterpret_cast<const char*>(words->data()), words->size() * sizeof low);
  return {value, true, words->size() == 1 && !negative, negative, context.symbols.intern(bytes)};
}

ast::FloatLiteral read_float(Context& context, Location token) {
  Literal literal(context, token);
  if (!check_float_form(literal)) return {};
  std::string digits(literal.text);
  std::erase(digits, '_');
  double value = 0;
  fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (!std::isinf(value)) return {value};
  literal.reject_number(std::string(float_too_large), "the largest `Float` is 1.7976931348623157e308");
  return {};
}

std::string read_string(Context& context, Location token) {
  Literal literal(context, token);
  std::string_view text = literal.text;
  std::string value;
  size_t at = 1;
  for (size_t escape = text.find('\\'); escape != std::string_view::npos; escape = text.find('\\', at)) {
    value += text.substr(at, escape - at);
    at = read_escape(literal, escape, value);
  }
  value += text.substr(at, text.size() - 1 - at);
  return value;
}

std::string quote(std::string_view text) {
  std::string out = "\"";
  for (char character : text) {
    if (size_t known = escaped_characters.find(character); known != std::string_view::npos) {
      append(out, '\\', escape_letters[known]);
    } else if (auto byte = static_cast<unsigned char>(character); byte < ' ' || byte == 0x7F) {
      append(out, "\\u{", hexadecimal(byte, 1), '}');
    } else {
      out += character;
    }
  }
  return out + '"';
}

}  // namespace xo::syntax

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ranges>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "erlang/tokens.hpp"

namespace xo::erlang {
namespace {

constexpr size_t most_digits = 10'000;

constexpr auto keywords =
    std::to_array<std::string_view>({"after", "and",  "andalso", "band",   "begin",   "bnot", "bor", "bsl",  "bsr",
                                     "bxor",  "case", "catch",   "div",    "else",    "end",  "fun", "if",   "maybe",
                                     "not",   "of",   "or",      "orelse", "receive", "rem",  "try", "when", "xor"});

// The longest first.
constexpr auto long_symbols = std::to_array<std::string_view>({"=:=", "=/=", "<:-", "<:=", "...", "<<", ">>", "<-",
                                                               "<=",  "=<",  ">=",  "==",  "/=",  "=>", ":=", "->",
                                                               "::",  "||",  "&&",  "++",  "--",  "?=", "??", ".."});
constexpr std::string_view short_symbols = "(){}[],;:|=<>+-*/!#?.";

constexpr bool is_decimal(char32_t letter) {
  return letter >= '0' && letter <= '9';
}

// Names have the letters of Latin-1.
constexpr bool is_lower(char32_t letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 0xDF && letter <= 0xFF && letter != 0xF7);
}

constexpr bool is_upper(char32_t letter) {
  return (letter >= 'A' && letter <= 'Z') || letter == '_' || (letter >= 0xC0 && letter <= 0xDE && letter != 0xD7);
}

constexpr bool is_blank(char32_t letter) {
  return letter <= ' ' || (letter >= 0x80 && letter <= 0xA0);
}

constexpr uint32_t digit_value(char32_t letter) {
  if (is_decimal(letter)) return letter - '0';
  return (letter | ' ') >= 'a' && (letter | ' ') <= 'z' ? (letter | ' ') - 'a' + 10 : UINT32_MAX;
}

std::string magnitude_in_base(std::string_view digits, uint32_t base) {
  std::vector<uint32_t> halves{0, 0};
  for (const char digit : digits) {
    uint64_t carry = digit_value(digit);
    for (uint32_t& half : halves) {
      carry += uint64_t{half} * base;
      half = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
    if (carry != 0) halves.insert(halves.end(), {static_cast<uint32_t>(carry), 0});
  }
  return {reinterpret_cast<const char*>(halves.data()), halves.size() * sizeof(uint32_t)};
}

class Scanner {
 public:
  Scanner(FileId file, std::string_view text) : file_(file), text_(text) {}

  void read(std::vector<Tokens>& forms) {
    Tokens form;
    for (skip_blanks(); at_ < text_.size(); skip_blanks()) {
      start_ = at_;
      Token& token = form.emplace_back(next_token());
      token.place = place();
      token.spelling = text_.substr(start_, at_ - start_);
      if (token.kind == Token::Kind::Dot) forms.push_back(std::exchange(form, {}));
    }
    if (!form.empty()) throw Fault{Code::SyntaxError, form.back().place, "expected a `.` after this, to end the form"};
  }

 private:
  Location place() const { return {file_, {static_cast<uint32_t>(start_), static_cast<uint32_t>(at_)}}; }
  [[noreturn]] void fail(Code code, std::string message) const { throw Fault{code, place(), std::move(message)}; }
  std::string_view rest() const { return text_.substr(at_); }
  char32_t byte(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? static_cast<unsigned char>(text_[at_ + ahead]) : 0;
  }

  // A byte that is not UTF-8 is Latin-1, as in old files.
  char32_t peek() const { return at_ < text_.size() ? first_character(rest()).code_point.value_or(byte()) : 0; }

  char32_t take() {
    if (at_ >= text_.size()) fail(Code::UnterminatedString, "this has no end");
    const char32_t letter = peek();
    at_ += first_character(rest()).size;
    return letter;
  }

  bool take(std::string_view expected) {
    if (!rest().starts_with(expected)) return false;
    at_ += expected.size();
    return true;
  }

  void skip_blanks() {
    while (at_ < text_.size() && (is_blank(peek()) || byte() == '%')) {
      if (take() == '%') at_ = std::min(text_.find('\n', at_), text_.size());
    }
  }

  Token next_token() {
    if (is_upper(peek())) return {Token::Kind::Variable, name()};
    if (is_lower(peek())) {
      std::string word = name();
      return {std::ranges::contains(keywords, word) ? Token::Kind::Symbol : Token::Kind::Atom, std::move(word)};
    }
    if (is_decimal(byte())) return number();
    if (take("$")) return {Token::Kind::Integer, magnitude_of(character(true))};
    if (take("'")) return {Token::Kind::Atom, quoted('\'', true)};
    if (rest().starts_with(R"(""")")) return {Token::Kind::String, long_string(false)};
    if (take("\"")) return {Token::Kind::String, quoted('"', true)};
    if (take("~")) return sigil();
    for (const std::string_view symbol : long_symbols) {
      if (take(symbol)) return {Token::Kind::Symbol, std::string(symbol)};
    }
    const char32_t letter = take();
    if (letter == '.' && (is_blank(peek()) || byte() == '%')) return {Token::Kind::Dot, "."};
    if (letter >= 0x80 || !short_symbols.contains(static_cast<char>(letter)))
      fail(Code::UnexpectedCharacter, concat("Erlang has no use for U+", hexadecimal(letter, 4), " here"));
    return {Token::Kind::Symbol, std::string(1, static_cast<char>(letter))};
  }

  std::string name() {
    std::string word;
    while (is_lower(peek()) || is_upper(peek()) || is_decimal(byte()) || byte() == '@') append_utf8(word, take());
    return word;
  }

  std::string digits(uint32_t base) {
    std::string found;
    while (digit_value(byte()) < base) {
      found += static_cast<char>(take());
      if (byte() == '_' && digit_value(byte(1)) < base) ++at_;
    }
    if (found.empty()) fail(Code::InvalidNumber, "expected a digit");
    if (found.size() > most_digits)
      fail(Code::InvalidNumber, concat("a number may have at most ", most_digits, " digits"));
    return found;
  }

  Token number() {
    std::string whole = digits(10);
    if (take("#")) {
      const int base = whole.size() <= 2 ? std::stoi(whole) : 0;
      if (base < 2 || base > 36) fail(Code::InvalidNumber, "a base must be from 2 to 36");
      return {Token::Kind::Integer, magnitude_in_base(digits(base), base)};
    }
    if (byte() != '.' || !is_decimal(byte(1))) return {Token::Kind::Integer, magnitude_in_base(whole, 10)};
    ++at_;
    append(whole, '.', digits(10));
    if (take("e") || take("E")) {
      whole += !take("+") && take("-") ? "e-" : "e";
      whole += digits(10);
    }
    double value = 0;
    fast_float::from_chars(whole.data(), whole.data() + whole.size(), value);
    if (value > std::numeric_limits<double>::max()) fail(Code::InvalidNumber, "this is too large for a float");
    return {Token::Kind::Float, magnitude_of(std::bit_cast<uint64_t>(value))};
  }

  char32_t code(uint32_t base, size_t most) {
    const size_t first = at_;
    char32_t value = 0;
    while (at_ - first < most && digit_value(byte()) < base) value = (value * base) + digit_value(take());
    if (at_ == first || !is_scalar_value(value)) fail(Code::InvalidEscape, "this escape stands for no character");
    return value;
  }

  char32_t character(bool has_escapes) {
    if (!has_escapes || !take("\\")) return take();
    if (digit_value(byte()) < 8) return code(8, 3);
    if (take("^")) return take("?") ? 0x7F : take() & 0x1F;
    if (take("x{")) {
      const char32_t value = code(16, 7);
      if (!take("}")) fail(Code::InvalidEscape, "expected a `}` to end this escape");
      return value;
    }
    if (take("x")) return code(16, 2);
    const char32_t letter = take();
    const size_t index =
        letter < 0x80 ? std::string_view("bdefnrstv").find(static_cast<char>(letter)) : std::string_view::npos;
    return index == std::string_view::npos ? letter : "\b\x7F\x1B\f\n\r \t\v"[index];
  }

  std::string quoted(char close, bool has_escapes) {
    std::string content;
    while (!take({&close, 1})) append_utf8(content, character(has_escapes));
    return content;
  }

  // Each line loses the indentation of the closing quotes.
  std::string long_string(bool has_escapes) {
    const std::string_view quotes = rest().substr(0, rest().find_first_not_of('"'));
    at_ = std::min(text_.find_first_not_of(" \t", at_ + quotes.size()), text_.size());
    if (!take("\n")) fail(Code::SyntaxError, "a string in triple quotes must start on the next line");
    std::vector<std::string_view> lines;
    size_t margin = 0;
    for (;; at_ += lines.back().size() + 1) {
      if (at_ >= text_.size()) fail(Code::UnterminatedString, "this has no end");
      const std::string_view line = rest().substr(0, rest().find('\n'));
      margin = std::min(line.find_first_not_of(" \t"), line.size());
      if (line.substr(margin).starts_with(quotes)) break;
      lines.push_back(line);
    }
    const std::string_view indentation = rest().substr(0, margin);
    at_ += margin + quotes.size();
    const std::string content = join(lines, "\n", [&](std::string_view line) {
      if (!line.empty() && !line.starts_with(indentation))
        fail(Code::SyntaxError, "a line of this string is indented less than its closing quotes");
      return line.substr(std::min(margin, line.size()));
    });
    Scanner inner(file_, content);
    std::string result;
    try {
      while (!inner.rest().empty()) append_utf8(result, inner.character(has_escapes));
    } catch (const Fault& fault) {
      fail(fault.code, fault.message);
    }
    return result;
  }

  Token sigil() {
    constexpr std::string_view opening = "([{</|'\"`#";
    constexpr std::string_view closing = ")]}>/|'\"`#";
    const std::string type = name();
    if (!std::ranges::contains(std::array{"", "b", "B", "s", "S"}, type))
      fail(Code::SyntaxError, "there is no such sigil");
    const Token::Kind kind = type == "s" || type == "S" ? Token::Kind::String : Token::Kind::Binary;
    const bool asks_for_escapes = type == "b" || type == "s";
    if (rest().starts_with(R"(""")")) return {kind, long_string(asks_for_escapes)};
    const size_t index = byte() < 0x80 ? opening.find(static_cast<char>(take())) : std::string_view::npos;
    if (index == std::string_view::npos) fail(Code::SyntaxError, "expected a quote or a bracket after this sigil");
    return {kind, quoted(closing[index], asks_for_escapes || type.empty())};
  }

  FileId file_;
  std::string_view text_;
  size_t start_ = 0;
  size_t at_ = 0;
};

}  // namespace

std::string magnitude_of(uint64_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::vector<Tokens> read_forms(Context& context, FileId file) {
  std::vector<Tokens> forms;
  try {
    Scanner(file, context.sources[file].text()).read(forms);
  } catch (const Fault& fault) {
    context.diagnostics.report(fault.code, fault.place, fault.message);
  }
  return forms;
}

}  // namespace xo::erlang

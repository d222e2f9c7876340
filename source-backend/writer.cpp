#include "source-backend/writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

#include "base/utf8.hpp"
#include "ffi/literals.hpp"

namespace xo::source {
namespace {

// Beyond this, indentation would make a file grow with the square of its depth.
constexpr size_t deepest_indentation = 40;

// Compilers warn of these, or take them for the end of a line.
bool is_unsafe_in_comment(char32_t code_point) {
  return (code_point < ' ' && code_point != '\t') || (code_point >= 0x7F && code_point < 0xA0) ||
         (code_point >= 0x2028 && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
}

// What may not follow the last character, because the two would open or close something.
bool would_pair(Syntax syntax, char last, char next) {
  if (syntax == Syntax::JavaScript) return last == '*' && next == '/';
  if (syntax == Syntax::C) return last == '?' && next == '?';
  return syntax == Syntax::OCaml && ((last == '(' && next == '*') || (last == '*' && next == ')'));
}

std::string comment_line(Syntax syntax, std::string_view rest) {
  std::string text;
  // OCaml reads strings inside comments: `"..."`, and `{id|...|id}`.
  bool may_open_string = false;
  while (!rest.empty()) {
    const Character character = first_character(rest);
    const char first = rest.front();
    if (!text.empty() && would_pair(syntax, text.back(), first)) text += ' ';
    if (syntax == Syntax::OCaml && first == '|' && std::exchange(may_open_string, false)) text += "\xC2\xA0";
    may_open_string |= first == '{';
    if (!character.code_point || is_unsafe_in_comment(*character.code_point)) {
      text += ' ';
    } else {
      text += syntax == Syntax::OCaml && first == '"' ? "''" : rest.substr(0, character.size);
    }
    rest.remove_prefix(character.size);
  }
  text.erase(text.find_last_not_of(" \t") + 1);
  if (syntax == Syntax::C && text.ends_with('\\')) text += " .";
  return text.empty() || text.starts_with(' ') ? text : ' ' + text;
}

}  // namespace

void Writer::add_lines(std::string_view lines) {
  const size_t width = std::min(depth_, deepest_indentation) * (syntax_ == Syntax::Rust ? 4 : 2);
  for (const auto range : std::views::split(lines, '\n')) {
    if (!range.empty()) text_.append(width, ' ');
    append(text_, std::string_view(range), '\n');
  }
}

void Writer::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n") && !text_.ends_with("{\n")) text_ += '\n';
}

void Writer::comment(std::string_view documentation) {
  while (documentation.ends_with('\n')) documentation.remove_suffix(1);
  if (documentation.empty()) return;
  constexpr auto starts = std::to_array<std::string_view>({" *", "//", "///", "   "});
  std::string text;
  bool is_in_code = false;
  for (const auto range : std::views::split(documentation, '\n')) {
    std::string each = comment_line(syntax_, std::string_view(range));
    // Rust would run such a block as a test.
    if (syntax_ == Syntax::Rust && each.starts_with(" ```") && !std::exchange(is_in_code, !is_in_code) &&
        each == " ```")
      each += "gleam";
    append(text, text.empty() ? "" : "\n", starts[std::to_underlying(syntax_)], each);
  }
  if (syntax_ == Syntax::JavaScript) {
    text.contains('\n') ? line("/**\n", text, "\n */") : line("/**", text.substr(2), " */");
  } else {
    syntax_ == Syntax::OCaml ? line("(**", text.substr(3), " *)") : line(text);
  }
}

std::string quoted(Syntax syntax, std::string_view bytes) {
  if (syntax == Syntax::JavaScript) return ffi::quote(bytes);
  std::string text = syntax == Syntax::Rust ? "b\"" : "\"";
  for (const char letter : bytes) {
    const auto byte = static_cast<uint8_t>(letter);
    if (letter == '"' || letter == '\\' || (letter == '?' && syntax == Syntax::C)) {
      append(text, '\\', letter);
    } else if (letter == '\n') {
      text += "\\n";
    } else if (byte >= ' ' && byte < 0x7F) {
      text += letter;
    } else if (syntax == Syntax::C) {
      // A hexadecimal escape would take the digits after it too.
      append(text, '\\', byte >> 6, (byte >> 3) & 7, byte & 7);
    } else {
      append(text, "\\x", hexadecimal(byte, 2));
    }
  }
  return text + '"';
}

std::string expand(std::string_view pattern, const std::function<std::string(char)>& fill) {
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at) pattern[at] == '$' ? text += fill(pattern[++at]) : text += pattern[at];
  return text;
}

std::string decimal(double value) {
  std::array<char, 32> digits{};
  const std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace xo::source
